"""The balance lab. Its modules run in worker processes, so none of them imports Django."""
