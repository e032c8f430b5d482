# Made by `gatebook example`. Its agents are scripts, its inputs are assumed and its clock is simulated.
name: "X-ray pulsation proposals (an example: scripted agents, assumed inputs, simulated clock)"
owners: [host]
branch: main
deadline: 2027-02-27
consensus: { budget: 3 }
engines:
  - { agent: bot1/script, command: [node, ./agents/scripted.mjs], minutes: 600 }
  - { agent: bot2/script, command: [node, ./agents/scripted.mjs], minutes: 600 }
  - { agent: bot3/script, command: [node, ./agents/scripted.mjs], minutes: 600 }
