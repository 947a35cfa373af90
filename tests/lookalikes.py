"""Pairs of names on which the server and the phone must agree."""

ALIKE = [
    ("José", "jose"),
    ("Mary Ann", "Mary-Ann"),
    ("Mary Ann", "MaryAnn"),
    ("O'Neil", "O’Neil"),
    ("J.P.", "JP"),
    ("Søren", "Soren"),
    ("Łukasz", "Lukasz"),
    ("Işık", "Isik"),
    ("Strauß", "Strauss"),
    ("Νίκος", "ΝΙΚΟΣ"),
    ("Nguyễn", "Nguyen"),
    ("مُحَمَّد", "محمد"),
    ("Bo ❤️", "Bo"),
]
UNLIKE = [
    ("José", "Josie"),
    ("Sam", "Sam B"),
    ("Sam 1", "Sam 2"),
    ("राम", "रीमा"),
    ("ハル", "バル"),
    ("🐱", "🐶"),
]
