-- One row for each truck, and nothing to take back. Is it the right row?
SELECT truck, city, fuel, report_time
FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_time) AS n
  FROM reports
)
WHERE n = 1;
