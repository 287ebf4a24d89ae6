WITH paired AS (
  SELECT *, LAG(kwh, 1) OVER (PARTITION BY meter ORDER BY read_time ASC) AS kwh_before FROM readings
)
SELECT kwh - kwh_before AS used, meter, read_time FROM paired;
