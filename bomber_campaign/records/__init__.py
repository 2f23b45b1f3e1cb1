"""What is kept: save files, the log's sentences, histories and reports."""
