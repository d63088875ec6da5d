"""A sale on real processes while they fail, judged from outside. `run.py` tells the whole story."""
