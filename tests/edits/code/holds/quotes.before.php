pin Client.send
<?php
class Client {
  function send($n) { return get('a', $n); }
}
