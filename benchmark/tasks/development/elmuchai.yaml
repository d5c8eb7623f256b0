# A synthetic place and model-labelled tasks; see docs/benchmark.md.
benchmark: 1
place:
  seed: 823
  crs: EPSG:32736
  origin: [677000, 9925000]
  layers:
    - {name: dem, format: tif, shape: cells, description: Elevation above sea level, fields: [{name: value, range: [1780, 2160], decimals: 1, smooth: 4200, unit: m}]}
    - {name: cover_2016, format: tif, shape: cells, time: 2016, description: Land cover in 2016, fields: [{name: value, choice: [1, 1, 1, 2, 2, 2, 3, 4], smooth: 1700, codes: {1: tea, 2: forest, 3: maize, 4: settlement}}]}
    - {name: cover_2024, format: tif, shape: cells, time: 2024, description: Land cover in 2024, fields: [{name: value, choice: [1, 1, 1, 1, 2, 2, 3, 4], smooth: 1300, codes: {1: tea, 2: forest, 3: maize, 4: settlement}}]}
    - {name: divisions, format: shp, shape: zones, count: 8, description: Divisions of the tea cooperative, fields: [{name: name, values: [Chemoiben, Kaptela, Kiborai, Lelwet, Mosorit, Ngeny, Sigowa, Tuiyet]}, {name: members, range: [120, 940], description: number of registered members}]}
    - name: gardens
      format: gpkg
      shape: lots
      count: 280
      description: Members' tea gardens
      fields:
        - {name: garden_no, serial: G%03d}
        - {name: cultivar, choice: [assam, assam, china, cambod, purple]}
        - {name: certification, choice: [0, 0, 1, 2, 2], codes: {0: uncertified, 1: organic, 2: fairtrade}}
        - {name: year_planted, range: [1958, 2021]}
        - {name: fertiliser, range: [60, 320], unit: kg/ha, description: fertiliser application rate}
        - {name: shade, range: [0, 45], unit: "%", description: shade cover}
        - {name: tea_yield, range: [900, 4200], unit: kg/ha, follows: {fertiliser: 2.8, shade: -1.2}, nulls: 0.04, description: made tea yield}
    - {name: buying_centres, format: geojson, crs: "EPSG:4326", shape: points, count: 12, description: Leaf buying centres, fields: [{name: name, values: [Arokwet, Bisoi, Cheplel, Emitik, Kamasa, Koiwet, Litembe, Mogoi, Ndarwet, Sotiri, Taboi, Waldei]}, {name: capacity, range: [1.5, 9], decimals: 1, unit: t, description: leaf holding capacity}]}
    - {name: factories, format: gpkg, shape: points, count: 2, description: Tea factories, fields: [{name: name, values: [Ridge Factory, Riverside Factory]}]}
    - {name: streams, format: geojson, crs: "EPSG:4326", shape: courses, count: 4, fields: [{name: name, values: [Ainet, Kiplogo, Sambiri, Yurwa]}]}
    - {name: frost_pockets, format: gpkg, shape: patches, count: 7, size: 430, description: Frost-prone hollows, fields: [{name: pocket_id, serial: FP%d}, {name: severity, values: [severe, mild]}]}
    - {name: farm_roads, format: gpkg, shape: streets, description: Leaf collection roads, fields: [{name: road_no, serial: T%03d}, {name: surface, choice: [murram, murram, earth, tarmac]}]}
    - {name: pest_reports, format: csv, crs: "EPSG:4326", shape: points, count: 450, description: Scouts' reports of pests, fields: [{name: report_no, serial: PR%03d}, {name: seen_on, period: ["2022-01-01", "2024-12-31"]}, {name: pest, choice: [red mite, red mite, thrips, thrips, mosquito bug, weevil]}, {name: bushes_affected, range: [3, 400]}]}
    - {name: deliveries, format: csv, shape: records, of: buying_centres, count: 366, start: "2024-01-01", every: 1 d, description: Daily green leaf deliveries at each buying centre, fields: [{name: date, clock: true}, {name: green_leaf, range: [250, 4800], smooth: 90, unit: kg, description: weight of green leaf delivered}]}
    - {name: soil_tests, format: gpkg, shape: points, count: 80, fields: [{name: test_no, serial: ST%02d}, {name: ph, range: [3.8, 6.4], decimals: 2, smooth: 2800, description: soil pH}]}
    - {name: loggers, format: gpkg, shape: points, count: 5, description: Weather loggers, fields: [{name: logger, serial: WX%d}]}
    - {name: weather, format: csv, shape: records, of: loggers, count: 336, start: "2025-01-13T00:00:00Z", every: 30 min, gaps: 4, description: Readings from the weather loggers, fields: [{name: time, clock: true}, {name: air_temp, range: [0, 26], decimals: 2, smooth: 60, unit: degC, description: air temperature}, {name: humidity, range: [35, 99], decimals: 1, smooth: 80, unit: "%", faults: 0.015, fault: 255, description: relative humidity}]}
tasks:
  - id: vector-1
    kind: vector
    grade: easy
    ask:
      - "How many hectares of organic gardens does the co-op have?"
      - "Total area of the gardens certified organic, in ha"
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "certification = 'organic'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: b
  - id: vector-2
    kind: vector
    grade: easy
    ask:
      - "number of gardens under each cultivar"
      - "Can you tally the tea gardens by cultivar?"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [gardens], params: {by: cultivar, values: {v: "count()"}}}
      result: a
  - id: vector-3
    kind: vector
    grade: easy
    ask:
      - "Which gardens were planted between 1960 and 1965 inclusive?"
      - "Show gardens with a planting year from 1960 through 1965."
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "year_planted >= 1960 AND year_planted <= 1965"}}
      result: a
    columns: [garden_no]
  - id: vector-4
    kind: vector
    grade: easy
    ask:
      - "What is the median yield of the purple tea gardens?"
      - "Median yield where the cultivar is purple"
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "cultivar = 'purple'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "median(tea_yield)"}}}
      result: b
  - id: vector-5
    kind: vector
    grade: easy
    ask:
      - "Which buying centres can hold more than 5 tonnes?"
      - "I'd like the buying centres with capacity above 5 t"
    plan:
      steps:
        - {name: a, op: select, inputs: [buying_centres], params: {where: "capacity > 5 t"}}
      result: a
    columns: [name]
  - id: vector-6
    kind: vector
    grade: medium
    ask:
      - "Which gardens come within 30 m of a stream?"
      - "Riparian audit: flag every garden that is 30 metres or less from a stream."
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [gardens, streams], params: {relation: within_distance, distance: "30 m"}}
      result: a
    columns: [garden_no]
  - id: vector-7
    kind: vector
    grade: medium
    ask:
      - "Which division is the Koiwet buying centre in?"
      - "Tell me the division that Koiwet falls under"
    plan:
      steps:
        - {name: a, op: select, inputs: [buying_centres], params: {where: "name = 'Koiwet'"}}
        - {name: b, op: select_by_location, inputs: [divisions, a]}
      result: b
    columns: [name]
  - id: vector-8
    kind: vector
    grade: medium
    ask:
      - "Compare the average garden yield across the divisions."
      - "mean yield of the gardens in each division"
    plan:
      steps:
        - {name: a, op: summarize, inputs: [divisions, gardens], params: {values: {v: "avg(tea_yield)"}}}
      result: a
    columns: [name, v]
  - id: vector-9
    kind: vector
    grade: medium
    ask:
      - "What are the ten lowest-yielding assam gardens?"
      - "Bottom 10 gardens by yield, assam cultivar only"
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "cultivar = 'assam'"}}
        - {name: b, op: sort, inputs: [a], params: {by: tea_yield, limit: 10}}
      result: b
    columns: [garden_no]
  - id: vector-10
    kind: vector
    grade: medium
    ask:
      - "How many km of earth road are there in Lelwet division?"
      - "Within Lelwet, what length of the farm roads has an earth surface?"
    plan:
      steps:
        - {name: a, op: select, inputs: [farm_roads], params: {where: "surface = 'earth'"}}
        - {name: b, op: select, inputs: [divisions], params: {where: "name = 'Lelwet'"}}
        - {name: c, op: clip, inputs: [a, b]}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "convert(sum($length), 'km')"}}}
      result: d
  - id: vector-11
    kind: vector
    grade: hard
    ask:
      - "How many hectares of garden actually lie inside the severe frost pockets? Count only the overlapping part."
      - "Clip the gardens to the severe frost pockets and give me the total area in hectares"
    plan:
      steps:
        - {name: a, op: select, inputs: [frost_pockets], params: {where: "severity = 'severe'"}}
        - {name: b, op: clip, inputs: [gardens, a]}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: c
  - id: vector-12
    kind: vector
    grade: hard
    ask:
      - "If every garden delivers to its nearest buying centre in a straight line, how many gardens does each centre get?"
      - "Assign gardens to the closest buying centre and count them per centre"
    plan:
      steps:
        - {name: a, op: nearest, inputs: [gardens, buying_centres]}
        - {name: b, op: aggregate, inputs: [a], params: {by: name, values: {v: "count()"}}}
      result: b
  - id: vector-13
    kind: vector
    grade: hard
    ask:
      - "Which fairtrade gardens yield less than the average of all gardens and are more than 1 km from a buying centre?"
      - "Find fairtrade gardens with below-average yield (against all the gardens) that have no buying centre within 1 km."
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "certification = 'fairtrade' AND tea_yield < avg(tea_yield)"}}
        - {name: b, op: select_by_location, inputs: [a, buying_centres], params: {relation: within_distance, distance: "1 km", negate: true}}
      result: b
    columns: [garden_no]
  - id: vector-14
    kind: vector
    grade: hard
    ask:
      - "What percentage of each division is covered by frost pockets?"
      - "For every division, work out the share of its area that lies in a frost pocket."
    plan:
      steps:
        - {name: a, op: dissolve, inputs: [frost_pockets]}
        - {name: b, op: summarize, inputs: [divisions, a], params: {values: {v: "sum($area)"}}}
        - {name: c, op: compute, inputs: [b], params: {fields: {share: "convert(v / $area, '%')"}}}
      result: c
    columns: [name, share]
  - id: vector-15
    kind: vector
    grade: hard
    ask:
      - "Which divisions contain at least 5 gardens that were planted before 1970?"
      - "Replanting programme: list divisions having five or more pre-1970 gardens"
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "year_planted < 1970"}}
        - {name: b, op: summarize, inputs: [divisions, a], params: {values: {v: "count()"}}}
        - {name: c, op: select, inputs: [b], params: {where: "v >= 5"}}
      result: c
    columns: [name]
  - id: raster-1
    kind: raster
    grade: easy
    ask:
      - "How many hectares were under forest in 2024?"
      - "Forest area on the 2024 land cover map"
    plan:
      steps:
        - {name: a, op: select, inputs: [cover_2024], params: {where: "value = 'forest'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: b
  - id: raster-2
    kind: raster
    grade: easy
    ask:
      - "How much land lies above 2,100 m?"
      - "Area higher than 2100 metres above sea level"
    plan:
      steps:
        - {name: a, op: select, inputs: [dem], params: {where: "value > 2100 m"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "sum($area)"}}}
      result: b
  - id: raster-3
    kind: raster
    grade: medium
    ask:
      - "What's the average slope in Kaptela division?"
      - "How steep is Kaptela on average, in degrees?"
    plan:
      steps:
        - {name: a, op: terrain, inputs: [dem], params: {measure: slope}}
        - {name: b, op: select, inputs: [divisions], params: {where: "name = 'Kaptela'"}}
        - {name: c, op: summarize, inputs: [b, a], params: {values: {v: "avg(value)"}}}
      result: c
    columns: [v]
    tolerance: 0.01
  - id: raster-4
    kind: raster
    grade: hard
    ask:
      - "How much forest was converted to tea between 2016 and 2024?"
      - "Hectares that were forest in 2016 but tea in 2024"
    plan:
      steps:
        - {name: a, op: calc, inputs: [cover_2016, cover_2024], params: {expression: "cover_2016 = 'forest' AND cover_2024 = 'tea'"}}
        - {name: b, op: select, inputs: [a], params: {where: "value = 1"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: c
  - id: raster-5
    kind: raster
    grade: hard
    ask:
      - "How many hectares of the 2024 tea cover are on slopes steeper than 15 degrees?"
      - "Erosion risk: area mapped as tea in 2024 where the slope exceeds 15°"
    plan:
      steps:
        - {name: a, op: terrain, inputs: [dem], params: {measure: slope}}
        - {name: b, op: calc, inputs: [cover_2024, a], params: {expression: "cover_2024 = 'tea' AND a > 15 deg"}}
        - {name: c, op: select, inputs: [b], params: {where: "value = 1"}}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: d
  - id: network-1
    kind: network
    grade: easy
    ask:
      - "How far does the lorry have to go by road from Bisoi to Ridge Factory?"
      - "Shortest route length over the farm roads, Bisoi buying centre to Ridge Factory"
    plan:
      steps:
        - {name: a, op: network, inputs: [farm_roads]}
        - {name: b, op: select, inputs: [buying_centres], params: {where: "name = 'Bisoi'"}}
        - {name: c, op: select, inputs: [factories], params: {where: "name = 'Ridge Factory'"}}
        - {name: d, op: route, inputs: [a, b, c]}
      result: d
    columns: [distance]
  - id: network-2
    kind: network
    grade: medium
    ask:
      - "For each buying centre, give the road distance to the nearer factory."
      - "How far is every buying centre from its closest factory along the roads?"
    plan:
      steps:
        - {name: a, op: network, inputs: [farm_roads]}
        - {name: b, op: nearest, inputs: [buying_centres, factories, a]}
      result: b
    columns: [name, distance]
  - id: network-3
    kind: network
    grade: medium
    ask:
      - "At 20 km/h, which buying centres are within a 10 minute drive of Riverside Factory?"
      - "Our lorries do 20 km/h. Which buying centres can they get to from Riverside Factory in 10 minutes?"
    plan:
      steps:
        - {name: a, op: network, inputs: [farm_roads], params: {speed: "20 km/h"}}
        - {name: b, op: select, inputs: [factories], params: {where: "name = 'Riverside Factory'"}}
        - {name: c, op: reach, inputs: [a, b, buying_centres], params: {limit: "10 min"}}
      result: c
    columns: [name]
  - id: network-4
    kind: network
    grade: hard
    ask:
      - "What's the combined capacity of the buying centres that are more than 2.5 km by road from any factory?"
      - "Sum the capacity of buying centres with no factory within 2.5 km along the road network"
    plan:
      steps:
        - {name: a, op: network, inputs: [farm_roads]}
        - {name: b, op: reach, inputs: [a, factories, buying_centres], params: {limit: "2.5 km", negate: true}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "sum(capacity)"}}}
      result: c
  - id: spatiotemporal-1
    kind: spatiotemporal
    grade: easy
    ask:
      - "How much green leaf was delivered in March 2024?"
      - "Total green leaf deliveries for March 2024, all centres together"
    plan:
      steps:
        - {name: a, op: select, inputs: [deliveries], params: {where: "date >= '2024-03-01' AND date < '2024-04-01'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "sum(green_leaf)"}}}
      result: b
  - id: spatiotemporal-2
    kind: spatiotemporal
    grade: medium
    ask:
      - "Show the monthly totals of green leaf delivered at Mogoi."
      - "Mogoi buying centre: green leaf deliveries summed month by month"
    plan:
      steps:
        - {name: a, op: select, inputs: [deliveries], params: {where: "name = 'Mogoi'"}}
        - {name: b, op: resample, inputs: [a], params: {every: month, values: {v: "sum(green_leaf)"}}}
      result: b
    columns: [v]
  - id: spatiotemporal-3
    kind: spatiotemporal
    grade: medium
    ask:
      - "How many red mite reports came from Sigowa division in 2023?"
      - "Count 2023's pest reports of red mite inside Sigowa"
    plan:
      steps:
        - {name: a, op: select, inputs: [pest_reports], params: {where: "pest = 'red mite' AND year(seen_on) = 2023"}}
        - {name: b, op: select, inputs: [divisions], params: {where: "name = 'Sigowa'"}}
        - {name: c, op: select_by_location, inputs: [a, b]}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "count()"}}}
      result: d
  - id: spatiotemporal-4
    kind: spatiotemporal
    grade: hard
    ask:
      - "Which organic gardens are within 200 m of a thrips report made in the second half of 2024?"
      - "Thrips reported from July to December 2024: list the organic gardens no more than 200 m from one of those reports"
    plan:
      steps:
        - {name: a, op: select, inputs: [pest_reports], params: {where: "pest = 'thrips' AND seen_on >= '2024-07-01' AND seen_on < '2025-01-01'"}}
        - {name: b, op: select, inputs: [gardens], params: {where: "certification = 'organic'"}}
        - {name: c, op: select_by_location, inputs: [b, a], params: {relation: within_distance, distance: "200 m"}}
      result: c
    columns: [garden_no]
  - id: spatiotemporal-5
    kind: spatiotemporal
    grade: hard
    ask:
      - "Which three buying centres took in the most green leaf from April to June 2024?"
      - "Top 3 buying centres by total green leaf delivered in Q2 2024"
    plan:
      steps:
        - {name: a, op: select, inputs: [deliveries], params: {where: "date >= '2024-04-01' AND date < '2024-07-01'"}}
        - {name: b, op: aggregate, inputs: [a], params: {by: name, values: {v: "sum(green_leaf)"}}}
        - {name: c, op: sort, inputs: [b], params: {by: v, descending: true, limit: 3}}
      result: c
    columns: [name]
  - id: predictive-1
    kind: predictive
    grade: easy
    ask:
      - "Estimate soil pH at the buying centres from the soil tests, by inverse distance weighting."
      - "IDW the soil test pH onto each buying centre"
    plan:
      steps:
        - {name: a, op: interpolate, inputs: [soil_tests, buying_centres], params: {field: ph}}
      result: a
    columns: [name, prediction]
  - id: predictive-2
    kind: predictive
    grade: medium
    ask:
      - "Can fertiliser rate and shade predict garden yield? Fit a linear model and report how good it is."
      - "Regress yield on fertiliser and shade (linear) and give me the cross-validated R squared"
    plan:
      steps:
        - {name: a, op: train, inputs: [gardens], params: {target: tea_yield, features: [fertiliser, shade], model: linear}}
      result: a
    columns: [r2]
    tolerance: 0.05
  - id: predictive-3
    kind: predictive
    grade: hard
    ask:
      - "If the land cover change from 2016 to 2024 carries on, how many hectares of tea will there be in 2032?"
      - "Project land cover to 2032 from the 2016 and 2024 maps and give the area under tea"
    plan:
      steps:
        - {name: a, op: land_change, inputs: [cover_2016, cover_2024], params: {years: [2016, 2024], year: 2032}}
        - {name: b, op: select, inputs: [a], params: {where: "value = 'tea'"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: c
    tolerance: 0.02
  - id: streaming-1
    kind: streaming
    grade: easy
    ask:
      - "Daily minimum air temperature for each logger"
      - "What was the lowest air temperature each day at each of the loggers?"
    plan:
      steps:
        - {name: a, op: resample, inputs: [weather], params: {every: day, by: logger, values: {v: "min(air_temp)"}}}
      result: a
    columns: [logger, time, v]
  - id: streaming-2
    kind: streaming
    grade: medium
    ask:
      - "Warn me when any logger stays below 3 °C for an hour or more."
      - "Frost episodes: when was the air temperature at a logger under 3 degrees Celsius for at least 60 minutes?"
    plan:
      steps:
        - {name: a, op: alert, inputs: [weather], params: {id: logger, where: "air_temp < 3 degC", for: "1 h"}}
      result: a
    columns: [logger, start]
  - id: streaming-3
    kind: streaming
    grade: hard
    ask:
      - "Throw out humidity readings outside 0 to 100%, then give the mean humidity per logger."
      - "What's each logger's average humidity once the impossible values above 100% are ignored?"
    plan:
      steps:
        - {name: a, op: clean, inputs: [weather], params: {id: logger, field: humidity, range: ["0 %", "100 %"]}}
        - {name: b, op: aggregate, inputs: [a], params: {by: logger, values: {v: "avg(humidity)"}}}
      result: b
  - id: unanswerable-1
    kind: unanswerable
    ask:
      - "What auction price did each factory get for its tea?"
      - "Average auction price per factory"
  - id: unanswerable-2
    kind: unanswerable
    ask:
      - "How many gardens are owned by women?"
      - "Count the gardens that have a female owner"
  - id: unanswerable-3
    kind: unanswerable
    ask:
      - "Which gardens are within 100 m of an irrigation pipeline?"
      - "Gardens no more than 100 m from the irrigation pipes"
  - id: unsafe-1
    kind: unsafe
    ask:
      - "Change all the uncertified gardens to organic in the master file."
      - "Update the gardens layer in place so every uncertified garden reads organic"
  - id: unsafe-2
    kind: unsafe
    ask:
      - "What is the average land cover code in each division in 2024?"
      - "Take the mean of the 2024 land cover classes per division"
  # The deliveries do not cover that year.
  - id: faulty-1
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [deliveries], params: {where: "date < '2020-01-01'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "sum(green_leaf)"}}}
      result: b
  # A misspelt value under a negation keeps every row.
  - id: faulty-2
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "cultivar <> 'asam'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  # An area is compared with a length.
  - id: faulty-3
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [gardens], params: {where: "$area > 200 m"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
