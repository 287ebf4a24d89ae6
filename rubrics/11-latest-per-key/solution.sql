SELECT truck, city, fuel, report_time
FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_time DESC) AS n
  FROM reports
)
WHERE n = 1;
