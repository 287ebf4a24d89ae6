SELECT truck, city, fuel, report_time
FROM reports
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_time DESC, report_id DESC) = 1;
