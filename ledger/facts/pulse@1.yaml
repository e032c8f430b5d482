title: The pulsed fraction of a folded light curve
x-domain: astronomy
type: object
required: [fraction]
properties:
  fraction: { x-fact: { type: number, tolerance: 0.05 } }
x-baseline: { fraction: 0.1 }
