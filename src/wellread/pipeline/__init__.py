"""What ties the library to DVC: params, fingerprints and the workspace."""
