# yaml-language-server: $schema=schemas/course.schema.json
# To set deadlines, add `timeZone: Europe/Berlin` here, and to an assignment:
#   due: 2027-02-12 23:59
#   late: { perDay: 10%, grace: 15min, until: 5d }
version: 1
assignments:
  week-1:
    title: Changelogs
    exercises: [00-filter, 25-predict-count, 01-group-count]
  week-2:
    title: Joins that update
    exercises: [26-predict-join, 02-regular-join]
  week-3:
    title: Time and versions
    exercises: [03-temporal, 04-versioned-table]
  week-4:
    title: Joins in time
    exercises: [05-lookup-replay, 06-interval-join, 07-as-of-operator]
  week-5:
    title: State and windows
    exercises: [08-state-ttl, 27-predict-window, 09-hourly-sum, 10-running-sum]
  week-6:
    title: Upserts and retractions
    exercises: [11-latest-per-key, 12-upsert-sink, 13-retract-operator]
  week-7:
    title: Capstone
    exercises: [14-capstone]
  week-8:
    title: Late rows and silence
    exercises: [15-late-data, 16-quiet-source, 24-timeout-operator]
  week-9:
    title: More windows
    exercises: [17-hopping, 18-sessions, 21-local-days]
  week-10:
    title: Ranks and neighbours
    exercises: [19-top-n, 20-previous-row]
  week-11:
    title: Nested events and patterns
    exercises: [22-nested-events, 23-pattern]
