policy:
  gates: [novelty, soundness, testability, { name: feasibility, afterPromotion: true }]
  sections:
    [Abstract, Scientific justification, Observing plan, Technical feasibility, Previous observations, References]
  allowedHosts:
    [
      arxiv.org,
      doi.org,
      zenodo.org,
      adsabs.harvard.edu,
      heasarc.gsfc.nasa.gov,
      esac.esa.int,
      cda.harvard.edu,
      stsci.edu,
      eso.org,
      cds.unistra.fr,
      ipac.caltech.edu,
    ]
  export: { pages: 4 }
withTests:
  rows: [Exposure, Background, Visibility]
lab: This lab writes proposals for telescope time.
gates:
  novelty: no archive or approved programme already holds data that would answer the question
  soundness: the source model, the background and the statistic are right for this target
  testability: a non-detection would exclude something, at a stated significance after all trials
  feasibility: the instrument can do it, in the time requested and in this cycle
briefs:
  R0: Search the observatories' archives and lists of approved programmes as well as the literature. Record the class of source and the date of each search.
  M0: Gather the J2000 position, the distance, the flux with its band and date, the column density, and every archival pointing with its id and exposure. A variable source needs its low state too.
  R3: Name the instrument, its mode and filter, the exposure, the cadence, the extraction region, the statistic and the number of trials.
  L: Search archives by position and not by name, since a target is often in the field of another. Count public and approved exposures.
  R4: The usual faults are a flux from a high state, a neighbour in the aperture, pile-up, time lost to flares, and trials that were not counted.
  R6-lite: Give the exposure that the goal needs, from a count rate.
  R6: The table has a row for each of exposure, background, pile-up or saturation, visibility in this cycle, and overheads.
  R7: A panel member from another field reads the abstract and one figure. Say what each outcome would show, and why no other facility or archive will do.
  R8: Read as a time allocation committee that can approve one proposal in six. Check that the time requested follows from the table.
archives: |
  To query an archive, give a `source` record this `url`, with the ADQL percent-encoded:
  `<service>/sync?REQUEST=doQuery&LANG=ADQL&FORMAT=csv&QUERY=<ADQL>`. Select by position, with ranges of `ra` and `dec`.
  `SELECT column_name FROM TAP_SCHEMA.columns WHERE table_name = '<table>'` lists a table's columns.

  | Archive | Service | Table |
  | --- | --- | --- |
  | XMM-Newton | `https://nxsa.esac.esa.int/tap-server/tap` | `v_public_observations` |
  | HEASARC | `https://heasarc.gsfc.nasa.gov/xamin/vo/tap` | `xmmmaster`, `chanmaster`, `swiftmastr`, `numaster` |
  | VizieR | `https://tapvizier.cds.unistra.fr/TAPVizieR/tap` | a catalogue's, in double quotes |

  These addresses have not been tried from Gatebook. A service may answer with an error or a VOTable, so read what came before you
  test on it. A file that is no plain table takes a `with` control.
