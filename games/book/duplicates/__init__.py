"""Games that may be in the book twice: finding, flagging and settling them."""
