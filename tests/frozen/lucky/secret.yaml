inputs: [Ben, Ben]
hidden: true
points: 2
