-- It answers at once. Is the row that arrived last always the previous reading?
SELECT meter, read_time, kwh - LAG(kwh) OVER (PARTITION BY meter ORDER BY proc_time) AS used
FROM readings;
