# A fact schema never changes. For other facts, add a file beside this one: <name>@<version>.yaml.
title: A named quantity
description: >-
  One measured quantity. The signal's subject is its name: the thing and what is measured of it,
  such as "M101 distance".
type: object
required: [value]
properties:
  value:
    description: The number and its unit as the evidence gives them, such as 6400 kpc. A pure number has no unit.
    x-fact: { type: quantity, tolerance: 0.01 }
