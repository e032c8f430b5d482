title: All the rain that fell in a month
x-domain: weather
type: object
required: [rain]
properties:
  rain: { x-fact: { type: quantity, unit: mm, tolerance: 0.01 } }
