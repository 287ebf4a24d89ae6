WITH near AS (
  SELECT c.click_id, p.purchase_id, TIMESTAMPDIFF(MINUTE, c.click_time, p.purchase_time) AS gap
  FROM clicks AS c
  JOIN purchases AS p ON c.visitor = p.visitor
    AND p.purchase_time BETWEEN c.click_time - INTERVAL '1' HOUR AND c.click_time + INTERVAL '1' HOUR
)
SELECT click_id, purchase_id FROM near WHERE gap BETWEEN 0 AND 30;
