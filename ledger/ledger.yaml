# Made by `gatebook example`.
name: "An example lab: one model family's shifts, replayed on a simulated clock"
owners: [owner]
branch: main
catalogues: [library]
runtimes: []
conveyor: { minds: agent }
