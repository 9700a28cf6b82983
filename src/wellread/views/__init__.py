"""What people look at. Views compute nothing of their own."""
