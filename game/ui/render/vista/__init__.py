"""Side views of lands, towns, sites and endings, painted from the data in assets/vistas."""
