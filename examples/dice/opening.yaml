# yaml-language-server: $schema=../../schemas/case.json
name: The opening, up to the first question
partial: true
inputs: []
