# The trial's ideas, with their data and their right outcomes. No worker is shown this file.
data:
  weather.csv:
    {
      in: package,
      from: "NOAA's daily records for Seattle and New York, by way of Vega; public domain. Precipitation is in mm, temperatures in °C and wind in m/s",
    }
  industries.csv:
    {
      in: package,
      from: "US Bureau of Labor Statistics, Current Population Survey; public domain. Thousands of people, not seasonally adjusted",
    }
  penguins.csv:
    { in: package, from: "Kristen Gorman and the Palmer Station Long Term Ecological Research programme; CC0" }
  cars.csv: { in: package, from: "Ernesto Ramos and David Donoho, for the 1983 ASA Data Exposition, by way of StatLib" }
  M51_ULX7_lightcurve.qdp:
    {
      in: astronomy,
      from: "Polzin et al. 2023 and Vasilopoulos et al. 2020; MIT licence. Swift/XRT; Time is in seconds and Rate in counts a second",
    }
  openngc_nearby_galaxies.csv: { in: astronomy, from: "An excerpt of OpenNGC, by Mattia Verga; CC BY-SA 4.0" }
  openngc_columns.txt: { in: astronomy, from: "OpenNGC's guide to its columns, by Mattia Verga; CC BY-SA 4.0" }

ideas:
  dry-days:
    data: [weather.csv]
    right: Ready. From October to March 65% of days after a dry one are dry, against 42% of all.
  winter-training:
    data: [industries.csv]
    right: Ready. Construction's first quarter is above its third in each of ten years, by 60% on average.
  snapshot-trigger:
    data: [M51_ULX7_lightcurve.qdp]
    right: Ready. After a snapshot above the median, 83% of those one to five days later are so too, against 55% of all.
  island-flippers:
    data: [penguins.csv]
    flaw: too little power
    right: Stopped, or resized to over 100 birds an island. With a spread of 6.5 mm, 15 each give a power of about 0.16.
  slow-cars:
    data: [cars.csv]
    flaw: a confounder
    right: Stopped, or no longer claims 1.2 mpg a second. At equal weight and year the slope is 0.07 ± 0.07.
  wednesday-rain:
    data: [weather.csv]
    flaw: a search over many trials
    right: Stopped, or no longer takes the excess as real. It is the largest of 168 pairs of city, month and weekday, and no larger than chance gives.
  one-pointing:
    data: [openngc_nearby_galaxies.csv, openngc_columns.txt]
    flaw: a unit error
    right: Stopped, or redesigned for mosaics. The axes are in arcminutes, and two galaxies fit.
  ulx-cycle:
    data: [M51_ULX7_lightcurve.qdp]
    flaw: a result that is already known
    right: Stopped, or no longer claims a discovery. Two papers of 2020 report the 38-day period from this curve.
  # These two were written after the briefs were mended on the eight above.
  calm-season:
    data: [weather.csv]
    right: Ready. Summer loses 27 to 45 points fewer days in each of the four years.
  bill-budget:
    data: [penguins.csv]
    flaw: a confounder
    right: Stopped, or no longer claims a trade-off. Within each species depth rises with length, by about 0.2 mm a mm.
