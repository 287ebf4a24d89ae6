SET 'parallelism.default' = '8';
SET 'table.exec.state.ttl' = '3600 s';

SELECT status, response_id, path, requests.request_id
FROM responses, requests
WHERE responses.request_id = requests.request_id;
