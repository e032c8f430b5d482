# The lab's policy. An owner edits this file and runs `gatebook reduce`; the change applies from the next submission.

settings: here

# `gatebook run` needs engines, each tied to an agent in people/. For example:
#
# engines:
#   - { agent: ada/claude, preset: claude }
#   - { agent: ada/script, command: [python3, ./agents/shift.py], env: [MODEL_KEY] }

# These are the defaults. To change one, write it out without the "#".
#
# membership: closed      # with `open`, a new person lands without waiting for an owner
# gates: [novelty, soundness, testability, { name: feasibility, afterPromotion: true }]
# sections: [Summary, Motivation, Method, Feasibility, References]
# conveyor: { seedCap: 50, repairs: 2, restHours: 24 }
# consensus: { families: 2, agreement: majority, minScore: 1, minSources: 2, budget: 5 }
# limits: { recordKiB: 256, evidenceMiB: 25, submissionMiB: 100, files: 200 }
# sandbox: { seconds: 10, memoryMiB: 256, outputKiB: 1024 }
