"""What is only for the eye on the tactical map: light, weather, shots, dice and the marks they leave."""
