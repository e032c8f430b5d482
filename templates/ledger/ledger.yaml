# The lab's policy. An owner edits this file and runs `gatebook reduce`; the change applies from the next submission.

settings: here

# `gatebook run` needs engines, each tied to an agent in people/. For example:
#
# engines:
#   - { agent: ada/sonnet, api: anthropic, model: claude-sonnet-5-5 }
#   - { agent: ada/claude, preset: claude }
#   - { agent: ada/script, command: [python3, ./agents/shift.py], env: [MODEL_KEY] }
#
# Nothing caps what they spend until you add a line such as `running: { dollars: 20, dollarsPerDay: 5, dollarsPerShift: 1 }`.

# These are the defaults. To change one, write it out without the "#".
#
# membership: closed      # with `open`, a new person lands without waiting for an owner
# gates: [novelty, soundness, testability, { name: feasibility, afterPromotion: true }]
# sections: [Summary, Motivation, Method, Feasibility, References]
# conveyor: { seedCap: 50, repairs: 2, restHours: 24 }
# consensus: { families: 2, agreement: majority, minScore: 1, minSources: 2, budget: 5 }
# limits: { recordKiB: 256, evidenceMiB: 25, submissionMiB: 100, files: 200 }
# sandbox: { seconds: SECONDS, memoryMiB: 256, outputKiB: 1024 }

# Under rules 2 you may also write, for example:
#
#   rows: [Exposure, Visibility]   # the items that every feasibility table must have
#   conveyor: { minScore: 7 }      # the lowest panel score that holds no draft back; 5 by default
#   conveyor: { approve: true }    # promotion waits for an owner to approve the tests
#   conveyor: { minds: agent }     # with one provider: another agent, not another family, checks the work
#
# and give a gate less to require than `requires: [sourced, controlled, recomputed]`.
