# Seven science books from Project Gutenberg. Every setting that is not here has its default.

sources:
  books:
    urls:
      - https://www.gutenberg.org/cache/epub/1228/pg1228.txt    # Darwin, On the Origin of Species
      - https://www.gutenberg.org/cache/epub/30155/pg30155.txt  # Einstein, Relativity
      - https://www.gutenberg.org/cache/epub/14474/pg14474.txt  # Faraday, The Chemical History of a Candle
      - https://www.gutenberg.org/cache/epub/2931/pg2931.txt    # Huxley, Man's Place in Nature
      - https://www.gutenberg.org/cache/epub/20417/pg20417.txt  # Thomson, The Outline of Science, vol. 1
      - https://www.gutenberg.org/cache/epub/14000/pg14000.txt  # Tyndall, Six Lectures on Light
      - https://www.gutenberg.org/cache/epub/14558/pg14558.txt  # Wallace, Darwinism

seeds: [1, 2, 3]

sample:
  prompts:
    - The flame of a candle
    - Natural selection
    - A ray of light
    - Let us now suppose that
