"""The processes behind `spoofleague serve`: a supervisor, web servers and the scheduler."""
