"""What shops, trainers and workbenches show: the odds before and after a deal, and the jobs on offer."""
