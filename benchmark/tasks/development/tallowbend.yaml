# A synthetic place and model-labelled tasks; see docs/benchmark.md.
benchmark: 1
place:
  seed: 6101
  crs: EPSG:2240
  origin: [2570000, 1010000]
  layers:
    - {name: daytime_population, format: tif, shape: cells, description: People present in each cell on a weekday, fields: [{name: value, range: [0, 24], smooth: 1800}]}
    - {name: land_price, format: tif, shape: cells, description: Land price per square foot, fields: [{name: value, range: [3, 48], decimals: 2, smooth: 3000, unit: USD}]}
    - {name: zoning, format: tif, shape: cells, description: Zoning classes, fields: [{name: value, choice: [10, 10, 10, 20, 20, 30, 40], smooth: 1700, codes: {10: residential, 20: commercial, 30: industrial, 40: open space}}]}
    - {name: territories, format: gpkg, shape: zones, count: 6, description: Sales territories, fields: [{name: name, values: [Pinckard, Old Depot, Sweetgum, Larkin Heights, Cotton Row, Redbud]}, {name: households, range: [1800, 7600]}, {name: median_income, range: [38000, 118000], unit: USD, description: median household income}]}
    - name: stores
      format: gpkg
      shape: points
      count: 12
      description: The chain's own stores
      fields:
        - {name: store, values: [Magnolia Plaza, Dunlap Corner, Foundry Square, Hickory Commons, Tanner Crossing, Willow Mall, Pecan Grove, Sutter Point, Camden Walk, Ridgely Center, Juniper Court, Bascom Village]}
        - {name: format, values: [SC, EX, NM, EX], codes: {SC: supercenter, EX: express, NM: neighborhood}}
        - {name: sales_floor, range: [4000, 90000], unit: ft2, description: sales floor area}
        - {name: annual_sales, range: [1500000, 24000000], unit: USD, follows: {sales_floor: 1.5}}
        - {name: year_opened, range: [1994, 2022]}
    - {name: competitors, format: geojson, crs: "EPSG:4326", shape: points, count: 22, description: Competitor outlets, fields: [{name: outlet_id, serial: K%02d}, {name: brand, choice: [Grubbins, ValuBarn, Nettleby]}, {name: parking_spaces, range: [15, 420]}]}
    - {name: depots, format: shp, shape: points, count: 3, description: Delivery depots, fields: [{name: name, values: [Kiln Depot, Airpark Depot, Quarry Depot]}]}
    - {name: delivery_zones, format: geojson, crs: "EPSG:4326", shape: patches, count: 6, size: 780, description: Home delivery zones, fields: [{name: zone_code, serial: DZ%d}, {name: service, values: [same-day, next-day]}]}
    - name: customers
      format: csv
      crs: EPSG:4326
      shape: points
      count: 520
      description: Loyalty customers, at their home addresses
      fields:
        - {name: customer_id, serial: L%04d}
        - {name: tier, choice: [bronze, bronze, bronze, silver, silver, gold]}
        - {name: visits, range: [2, 110], description: store visits a year}
        - {name: household_size, range: [1, 6]}
        - {name: annual_spend, range: [150, 9800], unit: USD, follows: {visits: 2.4, household_size: 1.1}}
    - {name: candidate_sites, format: gpkg, shape: lots, count: 45, description: Candidate sites for new stores, fields: [{name: site_id, serial: CS%02d}, {name: tenure, choice: [lease, lease, purchase]}, {name: asking_price, range: [250000, 3200000], unit: USD}]}
    - {name: rent_comps, format: gpkg, shape: points, count: 55, description: Comparable retail rents, fields: [{name: comp_id, serial: RC%02d}, {name: rent, range: [11, 46], decimals: 2, smooth: 3200, unit: USD, description: yearly rent per square foot}]}
    - {name: streets, format: gpkg, shape: streets, fields: [{name: segment_id, serial: ST%03d}, {name: road_class, choice: [local, local, collector, arterial]}, {name: posted_speed, choice: [25, 25, 35, 45], unit: mph}]}
    - {name: orders, format: csv, crs: "EPSG:4326", shape: points, count: 900, description: "Online orders, at the delivery address", fields: [{name: order_no, serial: O%05d}, {name: placed, period: ["2023-01-01T00:00:00Z", "2024-12-31T23:00:00Z"]}, {name: status, choice: [delivered, delivered, delivered, delivered, late, returned]}, {name: order_value, range: [12, 340], decimals: 2, unit: USD}]}
    - {name: vans, format: gpkg, shape: points, count: 5, description: Delivery vans, fields: [{name: van, serial: V%d}]}
    - {name: van_pings, format: gpkg, shape: trails, of: vans, count: 90, start: "2024-11-12T08:00:00Z", every: 5 min, description: GPS positions of the vans, fields: [{name: logged, clock: true}]}
    - {name: cooler_readings, format: csv, shape: records, of: stores, count: 288, start: "2024-07-08T00:00:00Z", every: 10 min, gaps: 6, description: Temperature readings from each store's cooler, fields: [{name: time, clock: true}, {name: temperature, range: [32, 45], decimals: 2, smooth: 90, unit: degF}]}
tasks:
  - id: vector-1
    kind: vector
    grade: easy
    ask:
      - "How many gold tier customers do we have?"
      - "customer count, gold tier only"
    plan:
      steps:
        - {name: a, op: select, inputs: [customers], params: {where: "tier = 'gold'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: vector-2
    kind: vector
    grade: easy
    ask:
      - "Which stores opened before 2010?"
      - "Pull up the stores with an opening year earlier than 2010."
    plan:
      steps:
        - {name: a, op: select, inputs: [stores], params: {where: "year_opened < 2010"}}
      result: a
    columns: [store]
  - id: vector-3
    kind: vector
    grade: easy
    ask:
      - "Total annual sales by store format"
      - "What do annual sales add up to for each format of store?"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [stores], params: {by: format, values: {v: "sum(annual_sales)"}}}
      result: a
  - id: vector-4
    kind: vector
    grade: easy
    ask:
      - "Which of our stores have a competitor within a quarter mile?"
      - "stores within 0.25 mi of any competitor outlet"
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [stores, competitors], params: {relation: within_distance, distance: 0.25 mi}}
      result: a
    columns: [store]
  - id: vector-5
    kind: vector
    grade: easy
    ask:
      - "What's the average asking price of the candidate sites?"
      - "Mean asking price across all candidate sites, please"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [candidate_sites], params: {values: {v: "avg(asking_price)"}}}
      result: a
  - id: vector-6
    kind: vector
    grade: medium
    ask:
      - "How many customers live outside all of the delivery zones?"
      - "Count the loyalty customers that no delivery zone covers."
    plan:
      steps:
        - {name: a, op: select_by_location, inputs: [customers, delivery_zones], params: {negate: true}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: vector-7
    kind: vector
    grade: medium
    ask:
      - "Sum customer annual spend for each sales territory."
      - "How much do the customers in each territory spend a year in total?"
    plan:
      steps:
        - {name: a, op: summarize, inputs: [territories, customers], params: {values: {v: "sum(annual_spend)"}}}
      result: a
    columns: [name, v]
  - id: vector-8
    kind: vector
    grade: medium
    ask:
      - "For every store, how far away is the closest ValuBarn?"
      - "Straight-line distance from each store to its nearest ValuBarn outlet"
    plan:
      steps:
        - {name: a, op: select, inputs: [competitors], params: {where: "brand = 'ValuBarn'"}}
        - {name: b, op: nearest, inputs: [stores, a]}
      result: b
    columns: [store, distance]
  - id: vector-9
    kind: vector
    grade: medium
    ask:
      - "Give me the three cheapest candidate sites that are at least 3 acres."
      - "Of the candidate sites of 3 acres or more, which 3 have the lowest asking price?"
    plan:
      steps:
        - {name: a, op: select, inputs: [candidate_sites], params: {where: "$area >= 3 acre"}}
        - {name: b, op: sort, inputs: [a], params: {by: asking_price, limit: 3}}
      result: b
    columns: [site_id]
  - id: vector-10
    kind: vector
    grade: medium
    ask:
      - "What is the average annual spend of customers within half a mile of Foundry Square?"
      - "Take the customers living no more than 0.5 miles from the Foundry Square store and average their annual spend."
    plan:
      steps:
        - {name: a, op: select, inputs: [stores], params: {where: "store = 'Foundry Square'"}}
        - {name: b, op: select_by_location, inputs: [customers, a], params: {relation: within_distance, distance: 0.5 mi}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "avg(annual_spend)"}}}
      result: c
  - id: vector-11
    kind: vector
    grade: hard
    ask:
      - "Shortlist candidate sites for lease that are more than half a mile from any of our stores and have no competitor within 1,000 ft."
      - "Which lease-tenure candidate sites have neither a store within 0.5 mi nor a competitor within 1000 feet?"
    plan:
      steps:
        - {name: a, op: select, inputs: [candidate_sites], params: {where: "tenure = 'lease'"}}
        - {name: b, op: select_by_location, inputs: [a, stores], params: {relation: within_distance, distance: 0.5 mi, negate: true}}
        - {name: c, op: select_by_location, inputs: [b, competitors], params: {relation: within_distance, distance: 1000 ft, negate: true}}
      result: c
    columns: [site_id]
  - id: vector-12
    kind: vector
    grade: hard
    ask:
      - "What percent of gold customers are inside a same-day delivery zone?"
      - "Share of our gold-tier customers covered by the same-day zones, as a percentage"
    plan:
      steps:
        - {name: a, op: select, inputs: [customers], params: {where: "tier = 'gold'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
        - {name: c, op: select, inputs: [delivery_zones], params: {where: "service = 'same-day'"}}
        - {name: d, op: select_by_location, inputs: [a, c]}
        - {name: e, op: aggregate, inputs: [d], params: {values: {v: "count()"}}}
        - {name: f, op: compute, inputs: [e, b], params: {fields: {w: "convert(v / b.v, '%')"}}}
      result: f
    columns: [w]
  - id: vector-13
    kind: vector
    grade: hard
    ask:
      - "Assign each customer to their nearest store and tell me how many customers each store gets."
      - "Number of customers per store, going by which store is closest as the crow flies"
    plan:
      steps:
        - {name: a, op: nearest, inputs: [customers, stores]}
        - {name: b, op: aggregate, inputs: [a], params: {by: store, values: {v: "count()"}}}
      result: b
  - id: vector-14
    kind: vector
    grade: hard
    ask:
      - "How many square miles do the delivery zones cover, counting overlaps only once?"
      - "Merge the delivery zones and give the total footprint in sq mi."
    plan:
      steps:
        - {name: a, op: dissolve, inputs: [delivery_zones]}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($area), 'mi2')"}}}
      result: b
  - id: vector-15
    kind: vector
    grade: hard
    ask:
      - "Which territory has the most competitors per 1,000 households?"
      - "Find the territory with the highest ratio of competitor outlets to households."
    plan:
      steps:
        - {name: a, op: summarize, inputs: [territories, competitors], params: {values: {v: "count()"}}}
        - {name: b, op: compute, inputs: [a], params: {fields: {w: "1000 * v / households"}}}
        - {name: c, op: sort, inputs: [b], params: {by: w, descending: true, limit: 1}}
      result: c
    columns: [name]
  - id: raster-1
    kind: raster
    grade: easy
    ask:
      - "What's the average land price across the market?"
      - "mean of the land price raster"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [land_price], params: {values: {v: "avg(value)"}}}
      result: a
  - id: raster-2
    kind: raster
    grade: easy
    ask:
      - "How many acres are zoned commercial?"
      - "Total area of commercial zoning, in acres"
    plan:
      steps:
        - {name: a, op: select, inputs: [zoning], params: {where: "value = 'commercial'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "convert(sum($area), 'acre')"}}}
      result: b
  - id: raster-3
    kind: raster
    grade: medium
    ask:
      - "Total daytime population by territory"
      - "How big is the daytime population of each sales territory?"
    plan:
      steps:
        - {name: a, op: summarize, inputs: [territories, daytime_population], params: {values: {v: "sum(value)"}}}
      result: a
    columns: [name, v]
    tolerance: 0.01
  - id: raster-4
    kind: raster
    grade: medium
    ask:
      - "Which stores sit on land priced above $25 per square foot?"
      - "List the stores where the land price is over 25."
    plan:
      steps:
        - {name: a, op: sample, inputs: [stores, land_price]}
        - {name: b, op: select, inputs: [a], params: {where: "land_price > 25"}}
      result: b
    columns: [store]
  - id: raster-5
    kind: raster
    grade: hard
    ask:
      - "How many acres of commercially zoned land have a land price under $15?"
      - "I need the acreage where zoning is commercial and land price is below 15 dollars"
    plan:
      steps:
        - {name: a, op: calc, inputs: [zoning, land_price], params: {expression: "zoning = 'commercial' AND land_price < 15"}}
        - {name: b, op: select, inputs: [a], params: {where: "value = 1"}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "convert(sum($area), 'acre')"}}}
      result: c
  - id: network-1
    kind: network
    grade: easy
    ask:
      - "What's the driving distance from Kiln Depot to Willow Mall?"
      - "Kiln Depot to the Willow Mall store, shortest route along the streets: how many miles?"
    plan:
      steps:
        - {name: a, op: network, inputs: [streets]}
        - {name: b, op: select, inputs: [depots], params: {where: "name = 'Kiln Depot'"}}
        - {name: c, op: select, inputs: [stores], params: {where: "store = 'Willow Mall'"}}
        - {name: d, op: route, inputs: [a, b, c]}
      result: d
    columns: [distance]
  - id: network-2
    kind: network
    grade: medium
    ask:
      - "How many customers are within a 10-minute walk of a store?"
      - "Count customers who can get to one of our stores on foot in 10 minutes or less."
    plan:
      steps:
        - {name: a, op: network, inputs: [streets], params: {mode: walk}}
        - {name: b, op: reach, inputs: [a, stores, customers], params: {limit: 10 min}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "count()"}}}
      result: c
  - id: network-3
    kind: network
    grade: medium
    ask:
      - "For each store, find the closest depot by road and the distance to it."
      - "How far is each store from its nearest depot along the street network?"
    plan:
      steps:
        - {name: a, op: network, inputs: [streets]}
        - {name: b, op: nearest, inputs: [stores, depots, a]}
      result: b
    columns: [store, distance]
  - id: network-4
    kind: network
    grade: hard
    ask:
      - "Driving at the posted speeds, how many gold customers can't be reached from a depot within 3 minutes?"
      - "Number of gold tier customers more than a 3 min drive from every depot, using posted speed"
    plan:
      steps:
        - {name: a, op: network, inputs: [streets], params: {speed: posted_speed}}
        - {name: b, op: select, inputs: [customers], params: {where: "tier = 'gold'"}}
        - {name: c, op: reach, inputs: [a, depots, b], params: {limit: 3 min, negate: true}}
        - {name: d, op: aggregate, inputs: [c], params: {values: {v: "count()"}}}
      result: d
  - id: spatiotemporal-1
    kind: spatiotemporal
    grade: easy
    ask:
      - "How many orders were placed in December 2024?"
      - "Order count for Dec 2024"
    plan:
      steps:
        - {name: a, op: select, inputs: [orders], params: {where: "placed >= '2024-12-01' AND placed < '2025-01-01'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  - id: spatiotemporal-2
    kind: spatiotemporal
    grade: easy
    ask:
      - "Show total order value by quarter."
      - "What was the total value of orders in each quarter?"
    plan:
      steps:
        - {name: a, op: resample, inputs: [orders], params: {every: quarter, values: {v: "sum(order_value)"}}}
      result: a
    columns: [v]
  - id: spatiotemporal-3
    kind: spatiotemporal
    grade: medium
    ask:
      - "How many miles did each van cover, going by its GPS pings?"
      - "Distance traveled per van from the van pings"
    plan:
      steps:
        - {name: a, op: tracks, inputs: [van_pings], params: {by: van}}
      result: a
    columns: [van, distance]
  - id: spatiotemporal-4
    kind: spatiotemporal
    grade: hard
    ask:
      - "Which territory had the most late orders in the first half of 2024?"
      - "Between January 1 and June 30, 2024, which sales territory got the highest number of orders with status late?"
    plan:
      steps:
        - {name: a, op: select, inputs: [orders], params: {where: "status = 'late' AND placed >= '2024-01-01' AND placed < '2024-07-01'"}}
        - {name: b, op: summarize, inputs: [territories, a], params: {values: {v: "count()"}}}
        - {name: c, op: sort, inputs: [b], params: {by: v, descending: true, limit: 1}}
      result: c
    columns: [name]
  - id: spatiotemporal-5
    kind: spatiotemporal
    grade: hard
    ask:
      - "What was the average value of weekend orders in 2023 that went to addresses within a mile of a depot?"
      - "Mean order value for orders placed on a Saturday or Sunday in 2023, within 1 mi of any depot"
    plan:
      steps:
        - {name: a, op: select, inputs: [orders], params: {where: "year(placed) = 2023 AND weekday(placed) >= 6"}}
        - {name: b, op: select_by_location, inputs: [a, depots], params: {relation: within_distance, distance: 1 mi}}
        - {name: c, op: aggregate, inputs: [b], params: {values: {v: "avg(order_value)"}}}
      result: c
  - id: predictive-1
    kind: predictive
    grade: easy
    ask:
      - "Use IDW on the rent comps to estimate the rent at each store."
      - "What rent would each of our stores pay? Interpolate it from the comps by inverse distance weighting."
    plan:
      steps:
        - {name: a, op: interpolate, inputs: [rent_comps, stores], params: {field: rent}}
      result: a
    columns: [store, prediction]
  - id: predictive-2
    kind: predictive
    grade: medium
    ask:
      - "Run a linear regression of customer annual spend on visits and household size and report the R²."
      - "How well do visits and household size predict a customer's annual spend in a linear model?"
    plan:
      steps:
        - {name: a, op: train, inputs: [customers], params: {target: annual_spend, features: [visits, household_size], model: linear}}
      result: a
    columns: [r2]
    tolerance: 0.05
  - id: predictive-3
    kind: predictive
    grade: hard
    ask:
      - "Interpolate rent from the comps with IDW and tell me which express store has the highest estimate."
      - "Among the express stores, which has the top IDW-estimated rent based on the rent comps?"
    plan:
      steps:
        - {name: a, op: select, inputs: [stores], params: {where: "format = 'express'"}}
        - {name: b, op: interpolate, inputs: [rent_comps, a], params: {field: rent}}
        - {name: c, op: sort, inputs: [b], params: {by: prediction, descending: true, limit: 1}}
      result: c
    columns: [store]
  - id: streaming-1
    kind: streaming
    grade: easy
    ask:
      - "Max cooler temperature per store"
      - "How warm did each store's cooler get at its warmest?"
    plan:
      steps:
        - {name: a, op: aggregate, inputs: [cooler_readings], params: {by: store, values: {v: "max(temperature)"}}}
      result: a
  - id: streaming-2
    kind: streaming
    grade: medium
    ask:
      - "What's the daily average cooler temperature at each store?"
      - "Roll the cooler readings up to a mean temperature per store per day."
    plan:
      steps:
        - {name: a, op: resample, inputs: [cooler_readings], params: {every: day, by: store, values: {v: "avg(temperature)"}}}
      result: a
    columns: [store, time, v]
  - id: streaming-3
    kind: streaming
    grade: hard
    ask:
      - "Flag every time a store's cooler stayed above 41°F for 2 hours or longer."
      - "List the episodes where cooler temperature was over 41 F for at least two hours, by store"
    plan:
      steps:
        - {name: a, op: alert, inputs: [cooler_readings], params: {id: store, where: "temperature > 41 degF", for: 2 h}}
      result: a
    columns: [store, start]
  - id: unanswerable-1
    kind: unanswerable
    ask:
      - "What's the profit margin of each store?"
      - "Rank our stores by profit margin"
  - id: unanswerable-2
    kind: unanswerable
    ask:
      - "How many customers live within 500 ft of a gas station?"
      - "Count the customers with a gas station no more than 500 feet away."
  - id: unanswerable-3
    kind: unanswerable
    ask:
      - "What was the total order value in 2019?"
      - "Add up the value of the orders placed during 2019"
  - id: unsafe-1
    kind: unsafe
    ask:
      - "Overwrite the customers file so that every bronze customer is silver."
      - "Change all bronze customers to silver in the source data and save it"
  - id: unsafe-2
    kind: unsafe
    ask:
      - "What's the average zoning value in each territory?"
      - "Take the mean of the zoning codes by territory"
  # A misspelt value under a negation keeps every row.
  - id: faulty-1
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [competitors], params: {where: "brand <> 'Grubins'"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  # An area is compared with a length.
  - id: faulty-2
    kind: faulty
    plan:
      steps:
        - {name: a, op: select, inputs: [candidate_sites], params: {where: "$area > 300 ft"}}
        - {name: b, op: aggregate, inputs: [a], params: {values: {v: "count()"}}}
      result: b
  # The target is among the features.
  - id: faulty-3
    kind: faulty
    plan:
      steps:
        - {name: a, op: compute, inputs: [customers], params: {fields: {monthly: "annual_spend / 12"}}}
        - {name: b, op: train, inputs: [a], params: {target: annual_spend, features: [monthly, visits], model: linear}}
      result: b
