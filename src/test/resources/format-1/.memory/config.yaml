# A store in format 1, which every later version must open. Add files to it; never change one.
format: 1
