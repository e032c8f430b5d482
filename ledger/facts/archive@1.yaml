title: All the exposure that the archive holds on a target
x-domain: astronomy
type: object
required: [exposure]
properties:
  exposure: { x-fact: { type: quantity, unit: ks, tolerance: 0.01 } }
