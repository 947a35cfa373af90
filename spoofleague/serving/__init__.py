"""The processes behind `spoofleague serve`: a supervisor, web servers, scheduler and funnel."""
