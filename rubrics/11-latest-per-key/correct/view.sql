CREATE TEMPORARY VIEW ranked AS
SELECT r.*, ROW_NUMBER() OVER (PARTITION BY r.truck ORDER BY r.report_time DESC) AS place FROM reports AS r;

SELECT CAST(report_time AS TIMESTAMP(3)) AS report_time, fuel, city, truck FROM ranked WHERE place <= 1;
