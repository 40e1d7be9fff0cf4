"""Paints vistas: side views of lands, towns, sites and endings, from the data in assets/vistas.

A vista is layers of shapes (`looks`), and a shape is a list of `strokes`. `painter` composes the picture at
low resolution with a `brush`. Screens call `frame.draw_vista`, which adds figures and enlarges it.
"""
