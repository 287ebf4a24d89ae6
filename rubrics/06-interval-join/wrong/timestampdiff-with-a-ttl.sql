-- fails: convergence, state
-- diagnosis: ttl-is-not-a-time-bound
SET 'table.exec.state.ttl' = '1 h';

SELECT c.click_id, p.purchase_id
FROM clicks AS c
JOIN purchases AS p ON c.visitor = p.visitor
  AND TIMESTAMPDIFF(MINUTE, c.click_time, p.purchase_time) BETWEEN 0 AND 30;
