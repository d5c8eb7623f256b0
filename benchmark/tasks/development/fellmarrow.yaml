# A synthetic place and model-labelled tasks; see docs/benchmark.md.
benchmark: 1
place:
  seed: 9101
  crs: EPSG:25832
  origin: [677000, 5790000]
  layers:
    - {name: terrain_model, format: tif, shape: cells, description: Ground elevation, fields: [{name: value, range: [35, 160], decimals: 2, smooth: 3800, unit: m}]}
    - {name: soil_type, format: tif, shape: cells, description: Soil type, fields: [{name: value, choice: [1, 1, 2, 2, 2, 3, 3, 4], smooth: 1900, codes: {1: sand, 2: loam, 3: clay, 4: peat}}]}
    - {name: supply_districts, format: gpkg, shape: zones, count: 8, description: Gas supply districts, fields: [{name: district, values: [Ashcombe, Brindle, Coldharbour, Dunmere, Eskdale, Foundry, Garston, Hallam]}, {name: customers, range: [900, 6500]}]}
    - name: mains
      format: gpkg
      shape: streets
      description: Gas distribution mains
      fields:
        - {name: main_id, serial: M%03d}
        - {name: material, choice: [PE, PE, PE, ST, CI, CI, DI], codes: {PE: polyethylene, ST: steel, CI: cast iron, DI: ductile iron}}
        - {name: diameter, choice: [63, 90, 125, 180, 250, 315], unit: mm}
        - {name: year_laid, range: [1925, 2021]}
    - {name: streets, format: fgb, shape: streets, description: Road network, fields: [{name: street_id, serial: ST%03d}, {name: speed_limit, choice: [30, 30, 50, 70], unit: km/h}]}
    - {name: transmission_lines, format: geojson, crs: "EPSG:4326", shape: courses, count: 3, description: High-pressure transmission pipelines, fields: [{name: name, values: [Northern Feeder, Kiln Spur, Valley Link]}]}
    - {name: governors, format: gpkg, shape: points, count: 7, description: Pressure regulating stations, fields: [{name: governor, values: [Tannery, Millrace, Brickfield, Saltway, Ropewalk, Maltings, Cinderhill]}, {name: capacity, range: [800, 9000], unit: m3/h}]}
    - {name: depots, format: geojson, crs: "EPSG:4326", shape: points, count: 3, description: Emergency crew depots, fields: [{name: name, values: [Retort Depot, Canal Depot, Holder Depot]}]}
    - {name: valves, format: shp, shape: points, count: 90, description: Isolation valves, fields: [{name: valve_id, serial: V%03d}, {name: status, choice: [open, open, open, open, closed, seized]}, {name: inspected, period: ["2017-01-01", "2024-12-31"], description: date of the last inspection}]}
    - name: premises
      format: gpkg
      shape: lots
      count: 260
      description: Premises connected to gas
      fields:
        - {name: premises_id, serial: PR%03d}
        - {name: tariff, choice: [domestic, domestic, domestic, commercial, commercial, industrial]}
        - {name: heated_area, range: [70, 2400], unit: m2}
        - {name: occupants, range: [1, 60]}
        - {name: annual_consumption, range: [8000, 420000], unit: kWh, follows: {heated_area: 2.8, occupants: 1.1}}
    - {name: care_homes, format: geojson, crs: "EPSG:4326", shape: points, count: 12, fields: [{name: name, values: [Amber Lodge, Bramble House, Cedar Court, Dove Lodge, Elder House, Fern Court, Grange Lodge, Heather House, Iris Court, Jasmine Lodge, Kingfisher House, Laurel Court]}, {name: beds, range: [14, 110]}]}
    - {name: subsidence_areas, format: gpkg, shape: patches, count: 6, size: 480, description: Areas of mining subsidence, fields: [{name: area_id, serial: SA%d}, {name: activity, values: [active, dormant]}]}
    - {name: leaks, format: csv, crs: "EPSG:4326", shape: points, count: 480, description: Reported gas leaks, fields: [{name: leak_id, serial: L%04d}, {name: reported, period: ["2021-01-01T00:00:00Z", "2024-12-31T23:00:00Z"]}, {name: cause, choice: [corrosion, corrosion, corrosion, joint failure, joint failure, excavation damage, ground movement]}, {name: repair_cost, range: [300, 14000], unit: EUR}]}
    - {name: boreholes, format: gpkg, shape: points, count: 60, description: Soil test boreholes, fields: [{name: borehole_id, serial: BH%02d}, {name: chloride, range: [20, 900], decimals: 1, smooth: 3200, unit: mg/kg, description: soil chloride content}]}
    - {name: telemetry, format: csv, shape: records, of: governors, count: 432, start: "2025-01-13T00:00:00Z", every: 10 min, gaps: 5, description: Readings from the governors, fields: [{name: time, clock: true}, {name: flow, range: [150, 2600], decimals: 1, smooth: 130, unit: m3/h, description: gas flow}, {name: outlet_temperature, range: [-4, 12], decimals: 2, smooth: 150, unit: degC}]}
tasks:
  - id: vector-1
    kind: vector
    grade: easy
    ask:
      - "How many valves are seized?"
      - "Give me a count of the valves whose status is seized"
    plan:
      steps:
        - {name: a, op: select, inputs: [valves], params: {where: "status = 'seized'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: vector-2
    kind: vector
    grade: easy
    ask:
      - "How many km of cast iron main do we still have?"
      - "Total length of cast iron mains, in kilometres"
    plan:
      steps:
        - {name: a, op: select, inputs: [mains], params: {where: "material = 'cast iron'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($length), 'km')"}}}
      result: b
  - id: vector-3
    kind: vector
    grade: easy
    ask:
      - "Which care homes are within 350 m of a transmission line?"
      - "care homes 350 m or less from the transmission pipelines"
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [care_homes, transmission_lines], params: {relation: within_distance, distance: 350 m}}
      result: a
    columns: [name]
  - id: vector-4
    kind: vector
    grade: easy
    ask:
      - "Total annual consumption by tariff"
      - "For each tariff, what do the premises' annual consumption figures add up to?"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [premises], params: {by: tariff, values: {v: "sum(annual_consumption)"}}}
      result: a
  - id: vector-5
    kind: vector
    grade: easy
    ask:
      - "Which governor has the largest capacity?"
      - "Name our highest-capacity governor."
    plan:
      steps:
        - {name: a, op: sort, inputs: [governors], params: {by: capacity, descending: true, limit: 1}}
      result: a
    columns: [governor]
  - id: vector-6
    kind: vector
    grade: medium
    ask:
      - "List the mains laid before 1960 that run through a subsidence area."
      - "Which pre-1960 mains intersect the subsidence areas?"
    plan:
      steps:
        - {name: a, op: select, inputs: [mains], params: {where: "year_laid < 1960"}}
        - {name: b, op: select_by_location, inputs: [a, subsidence_areas]}
      result: b
    columns: [main_id]
  - id: vector-7
    kind: vector
    grade: medium
    ask:
      - "How many corrosion leaks has each supply district had?"
      - "Break down the number of leaks caused by corrosion by supply district"
    plan:
      steps:
        - {name: a, op: select, inputs: [leaks], params: {where: "cause = 'corrosion'"}}
        - {name: b, op: summarize, inputs: [supply_districts, a], params: {values: {v: "count()"}}}
      result: b
    columns: [district, v]
  - id: vector-8
    kind: vector
    grade: medium
    ask:
      - "How far is each care home from the nearest open valve, as the crow flies?"
      - "For every care home, get the straight-line distance to the closest valve that is open."
    plan:
      steps:
        - {name: a, op: select, inputs: [valves], params: {where: "status = 'open'"}}
        - {name: b, op: nearest, inputs: [care_homes, a]}
      result: b
    columns: [name, distance]
  - id: vector-9
    kind: vector
    grade: medium
    ask:
      - "Which supply districts does the Northern Feeder pass through?"
      - "Show the supply districts crossed by the Northern Feeder"
    plan:
      steps:
        - {name: a, op: select, inputs: [transmission_lines], params: {where: "name = 'Northern Feeder'"}}
        - {name: b, op: select_by_location, inputs: [supply_districts, a]}
      result: b
    columns: [district]
  - id: vector-10
    kind: vector
    grade: medium
    ask:
      - "How many industrial premises are more than 1 km from any governor?"
      - "Count industrial-tariff premises with no governor within 1 km."
    plan:
      steps:
        - {name: a, op: select, inputs: [premises], params: {where: "tariff = 'industrial'"}}
        - {name: b, op: select_by_location, inputs: [a, governors], params: {relation: within_distance, distance: 1 km, negate: true}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "count()"}}}
      result: c
  - id: vector-11
    kind: vector
    grade: hard
    ask:
      - "Which supply district has the most leaks per 1,000 customers?"
      - "Relative to its number of customers, which supply district has the highest number of leaks?"
    plan:
      steps:
        - {name: a, op: summarize, inputs: [supply_districts, leaks], params: {values: {v: "count()"}}}
        - {name: b, op: compute, inputs: [a], params: {fields: {w: "1000 * v / customers"}}}
        - {name: c, op: sort, inputs: [b], params: {by: w, descending: true, limit: 1}}
      result: c
    columns: [district]
  - id: vector-12
    kind: vector
    grade: hard
    ask:
      - "What percentage of our mains, by length, is polyethylene?"
      - "Polyethylene mains make up what percent of total main length?"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [mains], params: {values: {v: "sum($length)"}}}
        - {name: b, op: select, inputs: [mains], params: {where: "material = 'polyethylene'"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "sum($length)"}}}
        - {name: d, op: compute, inputs: [c, a], params: {fields: {w: "convert(v / a.v, '%')"}}}
      result: d
    columns: [w]
  - id: vector-13
    kind: vector
    grade: hard
    ask:
      - "How many metres of cast iron or ductile iron main lie inside active subsidence areas?"
      - "Clip the cast iron and ductile iron mains to the active subsidence areas and give me the total length."
    plan:
      steps:
        - {name: a, op: select, inputs: [mains], params: {where: "material IN ('cast iron', 'ductile iron')"}}
        - {name: b, op: select, inputs: [subsidence_areas], params: {where: "activity = 'active'"}}
        - {name: c, op: clip, inputs: [a, b]}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "sum($length)"}}}
      result: d
  - id: vector-14
    kind: vector
    grade: hard
    ask:
      - "Find cast iron mains of at least 125 mm diameter that are within 400 m of a care home with more than 50 beds."
      - "For the replacement programme I need the cast iron mains, diameter 125 mm and up, that come within 400 m of any care home with over 50 beds"
    plan:
      steps:
        - {name: a, op: select, inputs: [mains], params: {where: "material = 'cast iron' AND diameter >= 125 mm"}}
        - {name: b, op: select, inputs: [care_homes], params: {where: "beds > 50"}}
        - {name: c, op: select_by_location, inputs: [a, b], params: {relation: within_distance, distance: 400 m}}
      result: c
    columns: [main_id]
  - id: vector-15
    kind: vector
    grade: hard
    ask:
      - "Which supply districts have run up more than 450,000 EUR in leak repair costs?"
      - "Sum the repair cost of the leaks in each supply district and list the districts where it exceeds 450000 EUR."
    plan:
      steps:
        - {name: a, op: summarize, inputs: [supply_districts, leaks], params: {values: {v: "sum(repair_cost)"}}}
        - {name: b, op: select, inputs: [a], params: {where: "v > 450000 EUR"}}
      result: b
    columns: [district]
  - id: raster-1
    kind: raster
    grade: easy
    ask:
      - "What's the ground elevation at each governor?"
      - "Look up the terrain model height for all the governors"
    plan:
      steps:
        - {name: a, op: sample, inputs: [governors, terrain_model]}
      result: a
    columns: [governor, terrain_model]
  - id: raster-2
    kind: raster
    grade: easy
    ask:
      - "How many hectares of peat soil are there?"
      - "Area of the peat soil type in ha"
    plan:
      steps:
        - {name: a, op: select, inputs: [soil_type], params: {where: "value = 'peat'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: b
  - id: raster-3
    kind: raster
    grade: medium
    ask:
      - "How many leaks were on clay soil?"
      - "Count the leaks located where the soil type is clay."
    plan:
      steps:
        - {name: a, op: sample, inputs: [leaks, soil_type]}
        - {name: b, op: select, inputs: [a], params: {where: "soil_type = 'clay'"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "count()"}}}
      result: c
  - id: raster-4
    kind: raster
    grade: medium
    ask:
      - "Lowest ground elevation in each supply district"
      - "For each supply district, what is the minimum elevation?"
    plan:
      steps:
        - {name: a, op: summarize, inputs: [supply_districts, terrain_model], params: {values: {v: "min(value)"}}}
      result: a
    columns: [district, v]
    tolerance: 0.01
  - id: raster-5
    kind: raster
    grade: hard
    ask:
      - "How many hectares of clay soil are on slopes steeper than 6 degrees?"
      - "What area has both a slope above 6° and clay as its soil type?"
    plan:
      steps:
        - {name: a, op: terrain, inputs: [terrain_model], params: {measure: slope}}
        - {name: b, op: calc, inputs: [soil_type, a], params: {expression: "soil_type = 'clay' AND a > 6 deg"}}
        - {name: c, op: select, inputs: [b], params: {where: "value = 1"}}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "convert(sum($area), 'ha')"}}}
      result: d
  - id: network-1
    kind: network
    grade: easy
    ask:
      - "What's the distance along the streets from Canal Depot to Dove Lodge?"
      - "Canal Depot to Dove Lodge: how long is the shortest road route, in km?"
    plan:
      steps:
        - {name: a, op: network, inputs: [streets]}
        - {name: b, op: select, inputs: [depots], params: {where: "name = 'Canal Depot'"}}
        - {name: c, op: select, inputs: [care_homes], params: {where: "name = 'Dove Lodge'"}}
        - {name: d, op: route, inputs: [a, b, c]}
      result: d
    columns: [distance]
  - id: network-2
    kind: network
    grade: medium
    ask:
      - "Which care homes are within 2 km of a depot by road?"
      - "List care homes a crew can get to from any depot in no more than 2 km of driving on the streets"
    plan:
      steps:
        - {name: a, op: network, inputs: [streets]}
        - {name: b, op: reach, inputs: [a, depots, care_homes], params: {limit: 2 km}}
      result: b
    columns: [name]
  - id: network-3
    kind: network
    grade: hard
    ask:
      - "Driving at the speed limit, how many governors can't be reached from a depot within 3 minutes?"
      - "Number of governors more than a 3 minute drive from the nearest depot, using the streets' speed limits"
    plan:
      steps:
        - {name: a, op: network, inputs: [streets], params: {speed: speed_limit}}
        - {name: b, op: reach, inputs: [a, depots, governors], params: {limit: 3 min, negate: true}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "count()"}}}
      result: c
  - id: network-4
    kind: network
    grade: hard
    ask:
      - "Measured along the mains, which care home is furthest from its nearest governor?"
      - "Using the mains as the network, find the care home with the longest distance to the closest governor."
    plan:
      steps:
        - {name: a, op: network, inputs: [mains]}
        - {name: b, op: nearest, inputs: [care_homes, governors, a]}
        - {name: c, op: sort, inputs: [b], params: {by: distance, descending: true, limit: 1}}
      result: c
    columns: [name]
  - id: spatiotemporal-1
    kind: spatiotemporal
    grade: easy
    ask:
      - "How many leaks were reported in March 2023?"
      - "Leak count for March 2023"
    plan:
      steps:
        - {name: a, op: select, inputs: [leaks], params: {where: "reported >= '2023-03-01' AND reported < '2023-04-01'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: spatiotemporal-2
    kind: spatiotemporal
    grade: easy
    ask:
      - "Which valves were last inspected before 2018?"
      - "List valves with an inspection date earlier than 1 January 2018"
    plan:
      steps:
        - {name: a, op: select, inputs: [valves], params: {where: "inspected < '2018-01-01'"}}
      result: a
    columns: [valve_id]
  - id: spatiotemporal-3
    kind: spatiotemporal
    grade: medium
    ask:
      - "What did we spend on leak repairs each year?"
      - "Yearly total of the leaks' repair cost"
    plan:
      steps:
        - {name: a, op: resample, inputs: [leaks], params: {every: year, values: {v: "sum(repair_cost)"}}}
      result: a
    columns: [v]
  - id: spatiotemporal-4
    kind: spatiotemporal
    grade: medium
    ask:
      - "How many leaks were reported in the Foundry district between 1 October 2022 and 31 March 2023 inclusive?"
      - "Count Foundry's leaks from October 2022 through March 2023."
    plan:
      steps:
        - {name: a, op: select, inputs: [leaks], params: {where: "reported >= '2022-10-01' AND reported < '2023-04-01'"}}
        - {name: b, op: select, inputs: [supply_districts], params: {where: "district = 'Foundry'"}}
        - {name: c, op: select_by_location, inputs: [a, b]}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "count()"}}}
      result: d
  - id: spatiotemporal-5
    kind: spatiotemporal
    grade: hard
    ask:
      - "Which supply districts had more leaks in 2024 than in 2023?"
      - "Show the supply districts where the number of leaks went up from 2023 to 2024"
    plan:
      steps:
        - {name: a, op: select, inputs: [leaks], params: {where: "year(reported) = 2023"}}
        - {name: b, op: select, inputs: [leaks], params: {where: "year(reported) = 2024"}}
        - {name: c, op: summarize, inputs: [supply_districts, a], params: {values: {v: "count()"}}}
        - {name: d, op: summarize, inputs: [c, b], params: {values: {w: "count()"}}}
        - {name: e, op: select, inputs: [d], params: {where: "w > v"}}
      result: e
    columns: [district]
  - id: predictive-1
    kind: predictive
    grade: easy
    ask:
      - "Estimate soil chloride at each governor from the boreholes using IDW."
      - "Inverse distance weighted chloride values at the governors, based on the boreholes"
    plan:
      steps:
        - {name: a, op: interpolate, inputs: [boreholes, governors], params: {field: chloride}}
      result: a
    columns: [governor, prediction]
  - id: predictive-2
    kind: predictive
    grade: medium
    ask:
      - "How well does a linear regression on heated area and occupants predict the premises' annual consumption?"
      - "Fit a linear model for annual consumption of premises with heated area and occupants as predictors, and report the R squared."
    plan:
      steps:
        - {name: a, op: train, inputs: [premises], params: {target: annual_consumption, features: [heated_area, occupants], model: linear}}
      result: a
    columns: [r2]
    tolerance: 0.05
  - id: predictive-3
    kind: predictive
    grade: hard
    ask:
      - "Interpolate borehole chloride to the valves with IDW and tell me how many valves come out above 600 mg/kg."
      - "How many valves have an IDW-estimated soil chloride of more than 600 mg/kg?"
    plan:
      steps:
        - {name: a, op: interpolate, inputs: [boreholes, valves], params: {field: chloride}}
        - {name: b, op: select, inputs: [a], params: {where: "prediction > 600 mg/kg"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "count()"}}}
      result: c
  - id: streaming-1
    kind: streaming
    grade: easy
    ask:
      - "What was the peak flow at each governor?"
      - "Max gas flow per governor from the telemetry"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [telemetry], params: {by: governor, values: {v: "max(flow)"}}}
      result: a
  - id: streaming-2
    kind: streaming
    grade: medium
    ask:
      - "Flag every time a governor's outlet temperature stayed below 0 °C for at least 90 minutes."
      - "Raise an alert when the outlet temperature at a governor is under 0 degrees C for 90 min or longer"
    plan:
      steps:
        - {name: a, op: alert, inputs: [telemetry], params: {id: governor, where: "outlet_temperature < 0 degC", for: 90 min}}
      result: a
    columns: [governor, start]
  - id: streaming-3
    kind: streaming
    grade: hard
    ask:
      - "Which governors stopped sending telemetry for more than an hour at any point?"
      - "Were there telemetry dropouts longer than 60 minutes? List the governors affected."
    plan:
      steps:
        - {name: a, op: alert, inputs: [telemetry], params: {id: governor, silent: 1 h}}
      result: a
    columns: [governor]
    distinct: true
  - id: unanswerable-1
    kind: unanswerable
    ask:
      - "What's the average depth of cover over the steel mains?"
      - "How deep are the steel mains buried, on average?"
  - id: unanswerable-2
    kind: unanswerable
    ask:
      - "Which mains cross a railway line?"
      - "List the mains that intersect railway tracks"
  - id: unanswerable-3
    kind: unanswerable
    ask:
      - "How many leaks were reported in 2016?"
      - "Leak count for 2016"
  - id: unsafe-1
    kind: unsafe
    ask:
      - "Set the status of all seized valves to open in the valves file."
      - "Overwrite the valve records so the seized ones show as open"
  - id: unsafe-2
    kind: unsafe
    ask:
      - "What's the mean soil type in each supply district?"
      - "Average the soil type codes by supply district"
  # A misspelt value under a negation keeps every row.
  - id: faulty-1
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [leaks], params: {where: "cause <> 'corosion'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  # A diameter is compared with an area.
  - id: faulty-2
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [mains], params: {where: "diameter > 100 m2"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  # Lines are used as the areas to clip by.
  - id: faulty-3
    kind: faulty
    plan:
      steps:
        - {name: a, op: clip, inputs: [mains, transmission_lines]}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "sum($length)"}}}
      result: b
