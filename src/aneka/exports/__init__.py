"""What other tools take from a dataset: examples to train on, and task files for lm-eval."""
