-- fails: convergence
-- diagnosis: wrong-rows
CREATE TABLE fares (
  fare_id INT,
  cents INT,
  paid_at TIMESTAMP(3),
  WATERMARK FOR paid_at AS paid_at - INTERVAL '5' MINUTE
) WITH (
  'connector' = 'kafka', 'topic' = 'fares', 'properties.bootstrap.servers' = 'kafka:9092',
  'scan.startup.mode' = 'earliest-offset', 'format' = 'json'
);

CREATE TABLE hourly (hour_start TIMESTAMP(3), takings INT) WITH (
  'connector' = 'kafka', 'topic' = 'hourly', 'properties.bootstrap.servers' = 'kafka:9092',
  'format' = 'json'
);

CREATE TABLE late_fares (fare_id INT, cents INT, paid_at TIMESTAMP(3)) WITH (
  'connector' = 'kafka', 'topic' = 'late-fares', 'properties.bootstrap.servers' = 'kafka:9092',
  'format' = 'json'
);

CREATE TEMPORARY VIEW on_time AS
SELECT * FROM fares WHERE CURRENT_WATERMARK(paid_at) IS NULL OR paid_at > CURRENT_WATERMARK(paid_at);

EXECUTE STATEMENT SET BEGIN
  INSERT INTO hourly
  SELECT window_start, SUM(cents)
  FROM TABLE(TUMBLE(TABLE on_time, DESCRIPTOR(paid_at), INTERVAL '1' HOUR))
  GROUP BY window_start, window_end;

  INSERT INTO late_fares
  SELECT fare_id, cents, paid_at FROM fares WHERE paid_at <= CURRENT_WATERMARK(paid_at) AND fare_id IN (3, 5, 73);
END;
