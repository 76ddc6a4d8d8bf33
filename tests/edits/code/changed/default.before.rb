pin Client.send(retries)
class Client
  def send(url, retries: 5)
  end
end
