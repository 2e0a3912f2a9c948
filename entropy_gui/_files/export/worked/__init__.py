"""Write an exercise and its key, the worked solution."""
