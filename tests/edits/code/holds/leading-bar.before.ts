pin Method
type Method = 'get' | 'put';
