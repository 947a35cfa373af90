"""Reading a page, however its template is laid out."""


def squeezed(reply):
    """The markup with white space collapsed, and none left between tags or before `>`."""
    return " ".join(reply.text.split()).replace(" >", ">").replace("> <", "><")
