inputs: [Ada, pear]
