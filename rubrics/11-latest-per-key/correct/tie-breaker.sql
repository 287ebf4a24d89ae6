-- Right, though Flink 2.2.0 has a fault here: it plans this as insert-only, and emits a bare +U.
SELECT truck, city, fuel, report_time
FROM reports
QUALIFY ROW_NUMBER() OVER (PARTITION BY truck ORDER BY report_time DESC, report_id DESC) = 1;
