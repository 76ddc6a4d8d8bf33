<?php
class Client {
  function send($n) { return get("a", $n,); }
}
