title: A galaxy's distance
x-domain: astronomy
type: object
required: [distance]
properties:
  distance: { x-fact: { type: quantity, unit: Mpc, tolerance: 0.05 } }
