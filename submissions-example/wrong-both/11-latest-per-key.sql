SELECT truck, MAX(city) AS city, MAX(fuel) AS fuel, MAX(report_time) AS report_time
FROM reports
GROUP BY truck;
