format: 1
title: Wheel of Fortune
file: wheel_of_fortune.py
reference: builtin:wheel_of_fortune
