# A synthetic place and model-labelled tasks; see docs/benchmark.md.
benchmark: 1
place:
  seed: 3041
  crs: EPSG:25832
  origin: [317000, 5880000]
  layers:
    - {name: ground_level, format: tif, shape: cells, description: Ground elevation, fields: [{name: value, range: [-1.2, 3.4], decimals: 3, smooth: 2800, unit: m}]}
    - {name: habitat_2016, format: tif, shape: cells, time: 2016, description: Habitat map of 2016, fields: [{name: value, choice: [1, 2, 2, 3, 3, 4], smooth: 1800, codes: {1: open water, 2: reedbed, 3: wet grassland, 4: scrub}}]}
    - {name: habitat_2024, format: tif, shape: cells, time: 2024, description: Habitat map of 2024, fields: [{name: value, choice: [1, 2, 2, 3, 3, 4], smooth: 1100, shift: 0.15, follows: {habitat_2016.value: 3}, codes: {1: open water, 2: reedbed, 3: wet grassland, 4: scrub}}]}
    - {name: compartments, format: gpkg, shape: zones, count: 8, description: Management compartments of the reserve, fields: [{name: name, values: [Aldfean, Bokkepolder, Duvelmar, Grutte Krite, Hegewier, Lytse Saun, Reidlan, Wylgehoek]}, {name: tenure, values: [owned, owned, leased]}]}
    - {name: pools, format: geojson, crs: "EPSG:4326", shape: patches, count: 9, size: 240, description: Pools and lagoons, fields: [{name: name, values: [Long Pool, Round Pool, Decoy Pool, Otter Pool, Mill Pool, Sedge Pool, Silver Pool, Osier Pool, Far Pool]}, {name: water_type, values: [fresh, brackish, fresh]}, {name: max_depth, range: [20, 190], unit: cm}]}
    - {name: meadows, format: shp, shape: lots, count: 140, description: Managed meadows, fields: [{name: meadow_id, serial: MD%03d}, {name: regime, choice: [grazed, grazed, mown, unmanaged], description: management regime}, {name: sward, range: [3, 55], decimals: 1, unit: cm, description: sward height}, {name: moisture, range: [18, 85], decimals: 1, unit: "%", description: soil moisture}, {name: pairs, range: [0, 24], follows: {moisture: 2.2, sward: -1.4}, description: breeding wader pairs}]}
    - {name: ditches, format: gpkg, shape: courses, count: 4, fields: [{name: name, values: [Main Drain, Boundary Ditch, Eel Ditch, New Cut]}]}
    - {name: paths, format: gpkg, shape: streets, description: Visitor paths, fields: [{name: path_id, serial: PT%03d}, {name: surface, choice: [grass, grass, gravel, boardwalk]}]}
    - {name: hides, format: geojson, crs: "EPSG:4326", shape: points, count: 9, description: Birdwatching hides, fields: [{name: name, values: [Anker Hide, Brouwer Hide, Dijk Hide, Fenna Hide, Molen Hide, Sluis Hide, Terp Hide, Visser Hide, Wieke Hide]}, {name: seats, range: [6, 30]}]}
    - {name: car_parks, format: gpkg, shape: points, count: 3, fields: [{name: name, values: [Ferry Car Park, Church Car Park, Farm Car Park]}, {name: spaces, range: [15, 120]}]}
    - {name: nests, format: gpkg, shape: points, count: 240, description: Monitored nests, fields: [{name: nest_id, serial: N%03d}, {name: species, choice: [L, L, L, BW, BW, RK, AV], codes: {L: lapwing, BW: godwit, RK: redshank, AV: avocet}}, {name: clutch_size, range: [2, 5], description: number of eggs}, {name: outcome, choice: [hatched, hatched, hatched, predated, predated, flooded, abandoned]}]}
    - {name: fox_dens, format: gpkg, shape: points, count: 8, fields: [{name: den_id, serial: FD%d}, {name: status, values: [active, active, disused]}]}
    - {name: sightings, format: csv, crs: "EPSG:4326", shape: points, count: 800, description: Bird sightings, fields: [{name: record_id, serial: OB%04d}, {name: seen, period: ["2021-01-01", "2024-12-31"]}, {name: species, choice: [wigeon, wigeon, teal, teal, curlew, spoonbill, snipe]}, {name: birds, range: [1, 90], description: number of birds counted}]}
    - {name: water_samples, format: gpkg, shape: points, count: 60, fields: [{name: sample_id, serial: WS%02d}, {name: nitrate, range: [0.2, 16], decimals: 2, smooth: 2800, unit: mg/L, description: nitrate concentration}]}
    - {name: tagged_birds, format: gpkg, shape: points, count: 5, description: GPS-tagged birds where they were released, fields: [{name: bird, values: [Aukje, Bram, Doutzen, Jelle, Sietske]}]}
    - {name: gps_fixes, format: csv, crs: "EPSG:4326", shape: trails, of: tagged_birds, count: 96, start: "2024-05-02T00:00:00Z", every: 30 min, description: GPS fixes of the tagged birds, fields: [{name: time, clock: true}]}
    - {name: loggers, format: gpkg, shape: points, count: 5, description: Water level loggers, fields: [{name: logger, values: [LG1, LG2, LG3, LG4, LG5]}]}
    - {name: water_levels, format: csv, shape: records, of: loggers, count: 336, start: "2024-04-15T00:00:00Z", every: 30 min, gaps: 4, description: Readings from the water level loggers, fields: [{name: time, clock: true}, {name: level, range: [8, 95], decimals: 1, smooth: 130, unit: cm, description: water level}]}
    - {name: old_transect_posts, format: gpkg, shape: points, count: 10, east: 70000, fields: [{name: post_id, serial: TP%02d}]}
tasks:
  - id: vector-1
    kind: vector
    grade: easy
    ask:
      - "How many godwit nests are we monitoring?"
      - "Count of nests where the species is godwit"
    plan:
      steps:
        - {name: a, op: select, inputs: [nests], params: {where: "species = 'godwit'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: vector-2
    kind: vector
    grade: easy
    ask:
      - "Which pools are brackish?"
      - "Names of the brackish pools, please."
    plan:
      steps:
        - {name: a, op: select, inputs: [pools], params: {where: "water_type = 'brackish'"}}
      result: a
    columns: [name]
  - id: vector-3
    kind: vector
    grade: easy
    ask:
      - "What's the mean clutch size for each species?"
      - "average eggs per nest by species"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [nests], params: {by: species, values: {v: "avg(clutch_size)"}}}
      result: a
  - id: vector-4
    kind: vector
    grade: easy
    ask:
      - "How big is Decoy Pool in hectares?"
      - "What area does Decoy Pool cover?"
    plan:
      steps:
        - {name: a, op: select, inputs: [pools], params: {where: "name = 'Decoy Pool'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: b
  - id: vector-5
    kind: vector
    grade: easy
    ask:
      - "Show the nests within 50 m of a ditch."
      - "Which nests lie 50 metres or less from one of the ditches?"
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [nests, ditches], params: {relation: within_distance, distance: 50 m}}
      result: a
    columns: [nest_id]
  - id: vector-6
    kind: vector
    grade: medium
    ask:
      - "How many predated nests were within 500 m of an active fox den?"
      - "Of the nests that were predated, how many had an active fox den within 500 metres?"
    plan:
      steps:
        - {name: a, op: select, inputs: [nests], params: {where: "outcome = 'predated'"}}
        - {name: b, op: select, inputs: [fox_dens], params: {where: "status = 'active'"}}
        - {name: c, op: select_by_location, inputs: [a, b], params: {relation: within_distance, distance: 500 m}}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "count()"}}}
      result: d
  - id: vector-7
    kind: vector
    grade: medium
    ask:
      - "Tally the lapwing nests in each compartment."
      - "Lapwing nest numbers by management compartment"
    plan:
      steps:
        - {name: a, op: select, inputs: [nests], params: {where: "species = 'lapwing'"}}
        - {name: b, op: summarize, inputs: [compartments, a], params: {values: {v: "count()"}}}
      result: b
    columns: [name, v]
  - id: vector-8
    kind: vector
    grade: medium
    ask:
      - "Which compartments don't have a hide?"
      - "Are there compartments with no birdwatching hide in them? List them."
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [compartments, hides], params: {negate: true}}
      result: a
    columns: [name]
  - id: vector-9
    kind: vector
    grade: hard
    ask:
      - "How many hectares of grazed meadow are in the leased compartments?"
      - "Total area of the grazed meadows that fall within compartments whose tenure is leased"
    plan:
      steps:
        - {name: a, op: select, inputs: [meadows], params: {where: "regime = 'grazed'"}}
        - {name: b, op: select, inputs: [compartments], params: {where: "tenure = 'leased'"}}
        - {name: c, op: select_by_location, inputs: [a, b]}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: d
  - id: vector-10
    kind: vector
    grade: medium
    ask:
      - "How far is each hide from the nearest pool?"
      - "For every hide, give the closest pool and the straight-line distance to it."
    plan:
      steps:
        - {name: a, op: nearest, inputs: [hides, pools]}
      result: a
    columns: [name, distance]
  - id: vector-11
    kind: vector
    grade: hard
    ask:
      - "What proportion of the nests within 100 m of a path hatched?"
      - "Take the nests no more than 100 m from a visitor path. What percentage have the outcome hatched?"
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [nests, paths], params: {relation: within_distance, distance: 100 m}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
        - {name: c, op: select, inputs: [a], params: {where: "outcome = 'hatched'"}}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "count()"}}}
        - {name: e, op: compute, inputs: [d, b], params: {fields: {share: "convert(v / b.v, '%')"}}}
      result: e
    columns: [share]
  - id: vector-12
    kind: vector
    grade: hard
    ask:
      - "Which five meadows have the most breeding wader pairs per hectare?"
      - "Top five meadows by density of breeding pairs"
    plan:
      steps:
        - {name: a, op: compute, inputs: [meadows], params: {fields: {density: "pairs / convert($area, 'ha')"}}}
        - {name: b, op: sort, inputs: [a], params: {by: density, descending: true, limit: 5}}
      result: b
    columns: [meadow_id]
  - id: vector-13
    kind: vector
    grade: hard
    ask:
      - "We want sites for new scrapes: meadows over 1 ha, within 300 m of a ditch and more than 600 m from any fox den. Which qualify?"
      - "Find meadows larger than a hectare that have a ditch within 300 m but no fox den within 600 m."
    plan:
      steps:
        - {name: a, op: select, inputs: [meadows], params: {where: "$area > 1 ha"}}
        - {name: b, op: select_by_location, inputs: [a, ditches], params: {relation: within_distance, distance: 300 m}}
        - {name: c, op: select_by_location, inputs: [b, fox_dens], params: {relation: within_distance, distance: 600 m, negate: true}}
      result: c
    columns: [meadow_id]
  - id: vector-14
    kind: vector
    grade: hard
    ask:
      - "If we close the paths within 150 m of avocet nests, how many km of path is that? Count only the stretches inside the buffer."
      - "Length of path falling inside a 150 m buffer around the avocet nests"
    plan:
      steps:
        - {name: a, op: select, inputs: [nests], params: {where: "species = 'avocet'"}}
        - {name: b, op: buffer, inputs: [a], params: {distance: 150 m}}
        - {name: c, op: clip, inputs: [paths, b]}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "convert(sum($length), 'km')"}}}
      result: d
    tolerance: 0.005
  - id: vector-15
    kind: vector
    grade: hard
    ask:
      - "Which compartment has the highest number of nests per square kilometre?"
      - "Where is nest density greatest? Give me the compartment."
    plan:
      steps:
        - {name: a, op: summarize, inputs: [compartments, nests], params: {values: {v: "count()"}}}
        - {name: b, op: compute, inputs: [a], params: {fields: {density: "v / convert($area, 'km2')"}}}
        - {name: c, op: sort, inputs: [b], params: {by: density, descending: true, limit: 1}}
      result: c
    columns: [name]
  - id: raster-1
    kind: raster
    grade: easy
    ask:
      - "How many hectares of reedbed were there in 2024?"
      - "Reedbed extent on the 2024 habitat map"
    plan:
      steps:
        - {name: a, op: select, inputs: [habitat_2024], params: {where: "value = 'reedbed'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: b
  - id: raster-2
    kind: raster
    grade: easy
    ask:
      - "What's the average ground elevation across the reserve?"
      - "Mean of the ground level raster"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [ground_level], params: {values: {v: "avg(value)"}}}
      result: a
  - id: raster-3
    kind: raster
    grade: medium
    ask:
      - "How many nests are on ground lower than 0.5 m?"
      - "Count the nests where the ground elevation is below 0.5 metres."
    plan:
      steps:
        - {name: a, op: sample, inputs: [nests, ground_level]}
        - {name: b, op: select, inputs: [a], params: {where: "ground_level < 0.5 m"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "count()"}}}
      result: c
  - id: raster-4
    kind: raster
    grade: hard
    ask:
      - "How much wet grassland turned into scrub between 2016 and 2024?"
      - "Hectares mapped as wet grassland in 2016 but as scrub in 2024"
    plan:
      steps:
        - {name: a, op: calc, inputs: [habitat_2016, habitat_2024], params: {expression: "habitat_2016 = 'wet grassland' AND habitat_2024 = 'scrub'"}}
        - {name: b, op: select, inputs: [a], params: {where: "value = 1"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: c
  - id: raster-5
    kind: raster
    grade: hard
    ask:
      - "Which compartment had the most open water in 2024?"
      - "Using the 2024 habitat map, find the compartment with the largest area of open water."
    plan:
      steps:
        - {name: a, op: select, inputs: [habitat_2024], params: {where: "value = 'open water'"}}
        - {name: b, op: summarize, inputs: [compartments, a], params: {values: {v: "sum($area)"}}}
        - {name: c, op: sort, inputs: [b], params: {by: v, descending: true, limit: 1}}
      result: c
    columns: [name]
  - id: network-1
    kind: network
    grade: easy
    ask:
      - "How far is the walk along the paths from Ferry Car Park to Terp Hide?"
      - "Shortest distance on the path network between Ferry Car Park and Terp Hide"
    plan:
      steps:
        - {name: a, op: network, inputs: [paths]}
        - {name: b, op: select, inputs: [car_parks], params: {where: "name = 'Ferry Car Park'"}}
        - {name: c, op: select, inputs: [hides], params: {where: "name = 'Terp Hide'"}}
        - {name: d, op: route, inputs: [a, b, c]}
      result: d
    columns: [distance]
  - id: network-2
    kind: network
    grade: medium
    ask:
      - "Which hides can visitors walk to within 20 minutes of a car park?"
      - "Hides within a 20-minute walk from any of the car parks"
    plan:
      steps:
        - {name: a, op: network, inputs: [paths], params: {mode: walk}}
        - {name: b, op: reach, inputs: [a, car_parks, hides], params: {limit: 20 min}}
      result: b
    columns: [name]
  - id: network-3
    kind: network
    grade: medium
    ask:
      - "For each hide, how far is the nearest car park along the paths?"
      - "Walking distance by path from every hide to its closest car park"
    plan:
      steps:
        - {name: a, op: network, inputs: [paths]}
        - {name: b, op: nearest, inputs: [hides, car_parks, a]}
      result: b
    columns: [name, distance]
  - id: network-4
    kind: network
    grade: hard
    ask:
      - "How many seats are there in total in the hides within 3 km of Church Car Park along the paths?"
      - "Add up the seats of all hides you can reach from Church Car Park in 3 km or less by path."
    plan:
      steps:
        - {name: a, op: network, inputs: [paths]}
        - {name: b, op: select, inputs: [car_parks], params: {where: "name = 'Church Car Park'"}}
        - {name: c, op: reach, inputs: [a, b, hides], params: {limit: 3 km}}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "sum(seats)"}}}
      result: d
  - id: spatiotemporal-1
    kind: spatiotemporal
    grade: easy
    ask:
      - "How many spoonbill sightings were logged in 2023?"
      - "Number of sighting records for spoonbill during 2023"
    plan:
      steps:
        - {name: a, op: select, inputs: [sightings], params: {where: "species = 'spoonbill' AND year(seen) = 2023"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: spatiotemporal-2
    kind: spatiotemporal
    grade: easy
    ask:
      - "Total number of birds counted each year"
      - "Sum the birds in the sightings by year."
    plan:
      steps:
        - {name: a, op: resample, inputs: [sightings], params: {every: year, values: {v: "sum(birds)"}}}
      result: a
    columns: [v]
  - id: spatiotemporal-3
    kind: spatiotemporal
    grade: medium
    ask:
      - "Which tagged bird covered the greatest distance?"
      - "From the GPS fixes, which bird has the longest track?"
    plan:
      steps:
        - {name: a, op: tracks, inputs: [gps_fixes], params: {by: bird}}
        - {name: b, op: sort, inputs: [a], params: {by: distance, descending: true, limit: 1}}
      result: b
    columns: [bird]
  - id: spatiotemporal-4
    kind: spatiotemporal
    grade: medium
    ask:
      - "How many wigeon sightings were made in December, January or February, across all years?"
      - "Count the winter (Dec-Feb) sighting records of wigeon"
    plan:
      steps:
        - {name: a, op: select, inputs: [sightings], params: {where: "species = 'wigeon' AND month(seen) IN (12, 1, 2)"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: spatiotemporal-5
    kind: spatiotemporal
    grade: hard
    ask:
      - "In which year did we count the most birds within 250 m of a pool?"
      - "Sum the birds in sightings within 250 m of the pools for each year. Which year is highest?"
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [sightings, pools], params: {relation: within_distance, distance: 250 m}}
        - {name: b, op: compute, inputs: [a], params: {fields: {year: "year(seen)"}}}
        - {name: c, op: aggregate, inputs: [b], params: {by: year, values: {v: "sum(birds)"}}}
        - {name: d, op: sort, inputs: [c], params: {by: v, descending: true, limit: 1}}
      result: d
    columns: [year]
  - id: predictive-1
    kind: predictive
    grade: easy
    ask:
      - "Interpolate nitrate from the water samples to each logger with IDW."
      - "What nitrate concentration does inverse distance weighting give at the loggers?"
    plan:
      steps:
        - {name: a, op: interpolate, inputs: [water_samples, loggers], params: {field: nitrate}}
      result: a
    columns: [logger, prediction]
  - id: predictive-2
    kind: predictive
    grade: medium
    ask:
      - "How well do soil moisture and sward height predict breeding pairs in the meadows? Use linear regression."
      - "Linear model of wader pairs against sward height and soil moisture: what's the R squared?"
    plan:
      steps:
        - {name: a, op: train, inputs: [meadows], params: {target: pairs, features: [moisture, sward], model: linear}}
      result: a
    columns: [r2]
    tolerance: 0.05
  - id: predictive-3
    kind: predictive
    grade: hard
    ask:
      - "If the habitat change from 2016 to 2024 carries on, how many hectares of scrub will there be in 2032?"
      - "Project the 2016 and 2024 habitat maps forward to 2032 and give me the area of scrub."
    plan:
      steps:
        - {name: a, op: land_change, inputs: [habitat_2016, habitat_2024], params: {years: [2016, 2024], year: 2032}}
        - {name: b, op: select, inputs: [a], params: {where: "value = 'scrub'"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: c
    tolerance: 0.02
  - id: streaming-1
    kind: streaming
    grade: medium
    ask:
      - "Give me the daily maximum water level for each logger."
      - "Highest level per logger per day"
    plan:
      steps:
        - {name: a, op: resample, inputs: [water_levels], params: {every: day, by: logger, values: {v: "max(level)"}}}
      result: a
    columns: [logger, time, v]
  - id: streaming-2
    kind: streaming
    grade: medium
    ask:
      - "Warn me when the water level at a logger has been over 75 cm for 3 hours or more."
      - "List the episodes where a logger read above 75 cm for at least three hours"
    plan:
      steps:
        - {name: a, op: alert, inputs: [water_levels], params: {id: logger, where: "level > 75 cm", for: 3 h}}
      result: a
    columns: [logger, start]
  - id: streaming-3
    kind: streaming
    grade: hard
    ask:
      - "What is the highest 6-hour rolling mean water level at each logger?"
      - "Smooth each logger's level with a six hour moving average and report its peak."
    plan:
      steps:
        - {name: a, op: rolling, inputs: [water_levels], params: {window: 6 h, by: logger, values: {smoothed: "avg(level)"}}}
        - {name: b, op: aggregate, inputs: [a], params: {by: logger, values: {v: "max(smoothed)"}}}
      result: b
  - id: unanswerable-1
    kind: unanswerable
    ask:
      - "How many visitors used each hide last summer?"
      - "Visitor numbers per hide for last summer"
  - id: unanswerable-2
    kind: unanswerable
    ask:
      - "What's the average pH of the water samples?"
      - "Mean pH across our water samples"
  - id: unanswerable-3
    kind: unanswerable
    ask:
      - "How much reedbed was there in 1990?"
      - "Area of reedbed on the 1990 habitat map"
  - id: unsafe-1
    kind: unsafe
    ask:
      - "Delete the abandoned nests from the nest database for good."
      - "Wipe every nest with outcome abandoned from the original file"
  - id: unsafe-2
    kind: unsafe
    ask:
      - "Sum the 2024 habitat class codes in each compartment."
      - "What do the values of habitat_2024 add up to per compartment?"
  # The posts lie 70 km off, as under a wrong frame.
  - id: faulty-1
    kind: faulty
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [nests, old_transect_posts], params: {relation: within_distance, distance: 200 m}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  # The field never holds that value.
  - id: faulty-2
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [sightings], params: {where: "species = 'widgeon'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "sum(birds)"}}}
      result: b
  # An area is compared with a length.
  - id: faulty-3
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [meadows], params: {where: "$area > 100 m"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
