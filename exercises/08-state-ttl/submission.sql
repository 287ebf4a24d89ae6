-- The state keeps growing. Do these help?
SET 'parallelism.default' = '8';
SET 'execution.checkpointing.interval' = '1 min';

SELECT q.request_id, q.path, r.response_id, r.status
FROM requests AS q
JOIN responses AS r ON q.request_id = r.request_id;
