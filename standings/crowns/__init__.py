"""The weekly crown: deciding it, an owner's override, announcing it, and past kings."""
