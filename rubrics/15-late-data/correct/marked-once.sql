CREATE TABLE fares (
  fare_id INT,
  cents INT,
  paid_at TIMESTAMP(3),
  WATERMARK FOR paid_at AS paid_at - INTERVAL '300' SECOND(3)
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

CREATE TEMPORARY VIEW marked AS
SELECT *, COALESCE(paid_at <= CURRENT_WATERMARK(paid_at), FALSE) AS is_late FROM fares;

EXECUTE STATEMENT SET BEGIN
  INSERT INTO late_fares SELECT fare_id, cents, paid_at FROM marked WHERE is_late;

  INSERT INTO hourly
  SELECT TUMBLE_START(paid_at, INTERVAL '1' HOUR), SUM(cents)
  FROM marked
  WHERE NOT is_late
  GROUP BY TUMBLE(paid_at, INTERVAL '1' HOUR);
END;
