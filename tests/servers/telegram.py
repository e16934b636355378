"""A small Bot API on loopback: the calls that Prival makes, with Telegram's limits and errors."""

import email
import itertools
import json
import sys
import threading
import time
from collections import defaultdict, deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

TOKEN = "4242424242:AAH-loopback-token_for-the-tests"
BOT = {"id": 4242424242, "is_bot": True, "first_name": "Привал", "username": "prival_bot"}
HIDDEN_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
_JSON_FIELDS = {
    *("chat_id", "user_id", "offset", "timeout", "message_thread_id", "reply_parameters"),
    *("reply_markup", "entities", "caption_entities", "commands", "results", "allowed_updates"),
    *("cache_time", "is_personal", "show_alert", "disable_notification", "message_id", "media"),
    "scope",
}
_ADMIN_RIGHTS = (
    *("be_edited", "manage_chat", "delete_messages", "manage_video_chats", "restrict_members"),
    *("promote_members", "change_info", "invite_users"),
    *("post_stories", "edit_stories", "delete_stories"),
)


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def person(user_id, name):
    return {"id": user_id, "is_bot": False, "first_name": name}


@dataclass
class Chat:
    """A chat as its people see it. `heard` holds the parameters of what the bot sent here, as
    later edits have left them."""

    server: "Telegram"
    id: int
    type: str
    statuses: dict = field(default_factory=dict)
    anonymous: set = field(default_factory=set)
    closed_topics: set = field(default_factory=set)  # None is General
    forbidden: set = field(default_factory=set)  # "photo", "document"
    members_hidden: bool = False  # then only an administrator bot may look anyone up
    shut: bool = False  # the bot was removed, blocked or never started
    heard: list = field(default_factory=list)
    edits: list = field(default_factory=list)  # the messages, once for each change of their text

    def message(self, user, **content):
        where = {"id": self.id, "type": self.type}
        message = {
            "message_id": next(self.server.serial),
            "date": int(self.server.clock()),
            "chat": where,
        }
        if user["id"] in self.anonymous:
            return message | {"from": HIDDEN_ADMIN, "sender_chat": where} | content
        return message | {"from": user} | content

    def post(self, user, text, **more):
        """Write without waiting; returns the update."""
        if self.type == "private":
            self.shut = False
        return self.server.push(message=self.message(user, text=text, **more))

    def edit(self, update, text):
        """Change the text of what `post` wrote."""
        message = update["message"] | {"text": text, "edit_date": int(self.server.clock())}
        self.server.push(edited_message=message)

    def ask(self, user, text, **more):
        """Write, and return the bot's next message here."""
        seen = len(self.heard)
        self.post(user, text, **more)
        return self.wait(seen + 1)[seen]

    def wait(self, count):
        self.server.until(lambda: len(self.heard) >= count, lambda: f"{count} in {self.texts}")
        return self.heard

    def wait_for(self, text):
        self.server.until(lambda: text in "\n".join(self.texts), lambda: f"{text} in {self.texts}")
        return next(sent for sent in self.heard if text in sent["text"])

    @property
    def texts(self):
        return [sent["text"] for sent in self.heard]

    def press(self, user, sent, label):
        """Press a button under one of the bot's messages; returns the bot's answer to the press."""
        rows = sent["reply_markup"]["inline_keyboard"]
        data = next(key["callback_data"] for row in rows for key in row if label in key["text"])
        query = {"from": user, "chat_instance": "1", "message": sent["message"], "data": data}
        return self.server.query("callback_query", query)

    @property
    def bot_is_admin(self):
        return self.statuses.get(BOT["id"]) == "administrator"

    def remove(self, user, announce=True):
        self.statuses[user["id"]] = "kicked"
        if announce:
            self.server.push(message=self.message(user, left_chat_member=user))

    def upload(self, user, name, data, size=None, gif=False, **more):
        file_id = f"file{next(self.server.serial)}"
        self.server.files[file_id] = data
        document = {"file_id": file_id, "file_unique_id": file_id, "file_name": name}
        document["file_size"] = size or len(data)
        if gif:
            more["animation"] = document | {"width": 1, "height": 1, "duration": 1}
        self.server.push(message=self.message(user, document=document, **more))

    def upgrade(self, user, announce=True):
        """Become a supergroup under a new id."""
        old_id, new_id = self.id, self.id - 10**12
        farewell = self.message(user, migrate_to_chat_id=new_id)
        self.id, self.type = new_id, "supergroup"
        self.server.chats[new_id] = self
        if announce:
            self.server.push(message=farewell)
            self.server.push(message=self.message(user, migrate_from_chat_id=old_id))


class Telegram:
    def __init__(self):
        self.serial = itertools.count(1)
        self.update_ids = itertools.count(700_000)
        self.me = BOT | {"can_read_all_group_messages": True, "supports_inline_queries": True}
        self.chats, self.users, self.files, self.answers = {}, {BOT["id"]: BOT}, {}, {}
        self.unconfirmed = deque()
        self.calls = defaultdict(int)
        self.menus = {}  # by their scopes' values
        self.clock = time.time
        self.allowed_updates = []
        self.webhook = ""
        self.down = False
        self._faults = defaultdict(deque)
        self._gates = {}
        self._lock = threading.RLock()
        self._arrived = threading.Condition(self._lock)
        self._called = threading.Condition(self._lock)
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.api = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        with self._lock:
            self.down = True
            self._arrived.notify_all()
        self._http.shutdown()
        self._http.server_close()

    def group(self, owner, *members, type="supergroup"):
        chat = Chat(self, -next(self.serial), type)
        chat.statuses = {user["id"]: "member" for user in members} | {owner["id"]: "creator"}
        self.users |= {user["id"]: user for user in (owner, *members)}
        self.chats[chat.id] = chat
        return chat

    def private(self, user):
        return self.chats.setdefault(user["id"], Chat(self, user["id"], "private", shut=True))

    def push(self, **content):
        """Queue an update. Passing an earlier one delivers it again."""
        with self._lock:
            update = {"update_id": next(self.update_ids)} | content
            self.unconfirmed.append(update)
            self._arrived.notify_all()
            return update

    def query(self, kind, content):
        query_id = str(next(self.serial))
        self.push(**{kind: content | {"id": query_id}})
        self.until(lambda: query_id in self.answers, lambda: f"an answer to {content}")
        return self.answers[query_id]

    def inline(self, user, text):
        return self.query("inline_query", {"from": user, "query": text, "offset": ""})

    def fail(self, method, status, description="", times=1, **parameters):
        self._faults[method] += [ApiError(status, description, **parameters) for _ in range(times)]

    @contextmanager
    def stalled(self, method):
        """Calls of this method hang until the block ends."""
        gate = self._gates[method] = threading.Event()
        try:
            yield
        finally:
            gate.set()

    def until(self, holds, what=lambda: "the expected state", timeout=30):
        deadline = time.monotonic() + timeout
        with self._lock:
            while not holds():
                assert time.monotonic() < deadline, f"never saw {what()}"
                self._called.wait(0.02)

    def call(self, method, params):
        with self._lock:
            self.calls[method] += 1
        if method in self._gates:
            self._gates[method].wait()
        with self._lock:
            try:
                if self._faults[method]:
                    raise self._faults[method].popleft()
                return getattr(self, f"_{method}")(**params)
            finally:
                self._called.notify_all()

    def _getMe(self):
        return self.me

    def _deleteWebhook(self):
        self.webhook = ""
        return True

    def _getUpdates(self, offset=0, timeout=0, allowed_updates=None):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.allowed_updates = allowed_updates or self.allowed_updates
        while self.unconfirmed and self.unconfirmed[0]["update_id"] < offset:
            self.unconfirmed.popleft()
        self._arrived.wait_for(lambda: self.unconfirmed or self.down, timeout)
        return list(itertools.islice(self.unconfirmed, 100))

    def _setMyCommands(self, commands, scope=None):
        self.menus[self._scope(scope)] = [entry["command"] for entry in commands]
        return True

    def _deleteMyCommands(self, scope=None):
        self.menus.pop(self._scope(scope), None)
        return True

    def _scope(self, scope):
        if scope and "chat_id" in scope:
            self._chat(scope["chat_id"])
        return tuple(scope[key] for key in ("type", "chat_id", "user_id") if key in (scope or ()))

    def _sendMessage(self, **params):
        return self._deliver(params, limit=4096)

    def _sendPhoto(self, caption="", **params):
        return self._deliver(params | {"text": caption}, limit=1024)

    _sendDocument = _sendPhoto

    def _deliver(self, sent, limit):
        chat, topic = self._chat(sent["chat_id"]), sent.get("message_thread_id")
        rows = sent.get("reply_markup", {}).get("inline_keyboard", [])
        if len(sent["text"]) > limit:
            raise ApiError(400, "Bad Request: message is too long")
        if limit == 4096 and not sent["text"].strip():
            raise ApiError(400, "Bad Request: message text is empty")
        if any(len(key.get("callback_data", "").encode()) > 64 for row in rows for key in row):
            raise ApiError(400, "Bad Request: BUTTON_DATA_INVALID")
        if topic in chat.closed_topics:
            raise ApiError(400, "Bad Request: TOPIC_CLOSED")
        for kind in chat.forbidden & sent.keys():
            raise ApiError(400, f"Bad Request: not enough rights to send {kind}s to the chat")
        message = chat.message(BOT, text=sent["text"])
        if topic:
            message |= {"message_thread_id": topic, "is_topic_message": True}
        entities = sent.get("entities") or sent.get("caption_entities") or []
        called = [entity["user"]["first_name"] for entity in entities if "user" in entity]
        chat.heard.append(sent | {"message": message, "called": called, "at": time.perf_counter()})
        return message

    def _editMessageText(self, text, **params):
        return self._edit(params, {"text": text, "entities": params.get("entities")}, photo=False)

    def _editMessageCaption(self, caption, caption_entities=None, **params):
        return self._edit(params, {"text": caption, "caption_entities": caption_entities}, True)

    def _editMessageMedia(self, media, **params):
        content = {"text": media["caption"], "caption_entities": media.get("caption_entities")}
        picture = params[media["media"].removeprefix("attach://")]
        return self._edit(params, content | {"photo": picture}, photo=True)

    def _editMessageReplyMarkup(self, **params):
        return self._edit(params, {})

    def _edit(self, params, content, photo=None):
        chat = self._chat(params["chat_id"])
        found = (s for s in chat.heard if s["message"]["message_id"] == params["message_id"])
        if not (sent := next(found, None)) or sent.get("deleted"):
            raise ApiError(400, "Bad Request: message to edit not found")
        if photo not in (None, "photo" in sent) or (content and "document" in sent):
            raise ApiError(400, "Bad Request: there is no such content in the message to edit")
        if len(content.get("text", "")) > (1024 if photo else 4096):
            raise ApiError(400, "Bad Request: MESSAGE_TOO_LONG")
        changes = content | {"reply_markup": params.get("reply_markup")}
        if all(sent.get(name) == value for name, value in changes.items()):
            raise ApiError(400, "Bad Request: message is not modified")
        sent |= changes
        chat.edits += [sent] if content else []
        return sent["message"]

    def _answerCallbackQuery(self, callback_query_id, **answer):
        if len(answer.get("text", "")) > 200:
            raise ApiError(400, "Bad Request: MESSAGE_TOO_LONG")
        self.answers[callback_query_id] = answer
        return True

    def _answerInlineQuery(self, inline_query_id, **answer):
        self.answers[inline_query_id] = answer
        return True

    def _getChatAdministrators(self, chat_id):
        chat = self._chat(chat_id)
        admins = [
            u for u, status in chat.statuses.items() if status in ("creator", "administrator")
        ]
        return [
            self._member(chat, u) for u in admins if chat.bot_is_admin or u not in chat.anonymous
        ]

    def _getChatMember(self, chat_id, user_id):
        chat = self._chat(chat_id)
        if chat.members_hidden and not chat.bot_is_admin:
            raise ApiError(400, "Bad Request: CHAT_ADMIN_REQUIRED")
        return self._member(chat, user_id)

    def _member(self, chat, user_id):
        member = {"user": self.users.get(user_id, person(user_id, "Некто"))}
        member["status"] = chat.statuses.get(user_id, "left")
        if member["status"] in ("creator", "administrator"):
            member["is_anonymous"] = user_id in chat.anonymous
        if member["status"] == "administrator":
            member |= {f"can_{right}": False for right in _ADMIN_RIGHTS}
        if member["status"] == "kicked":
            member["until_date"] = 0
        return member

    def _getFile(self, file_id):
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}

    def _chat(self, chat_id):
        chat = self.chats.get(chat_id)
        if chat is None or chat.shut:
            raise ApiError(403, "Forbidden: the bot can't write to this chat")
        if chat.id != chat_id:
            raise ApiError(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=chat.id)
        return chat


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # tests kill the bot on purpose
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_GET(self):
        self._reply(200, self.server.api.files[self.path.rpartition("/")[2]])

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if self.server.api.down or len(body) < length:
            self.close_connection = True
            return
        *_, bot, method = unquote(self.path).split("/")
        try:
            if bot != f"bot{TOKEN}":
                raise ApiError(401, "Unauthorized")
            result = self.server.api.call(method, self._parameters(body))
            self._reply(200, json.dumps({"ok": True, "result": result}).encode())
        except ApiError as error:
            self._reply(error.status, json.dumps(error.body).encode())

    def _parameters(self, body):
        kind = self.headers.get("Content-Type", "")
        if kind.startswith("application/json"):
            return json.loads(body)
        if kind.startswith("multipart/"):
            form = {}
            whole = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            for part in whole.get_payload():
                name = part.get_param("name", header="Content-Disposition")
                data = part.get_payload(decode=True)
                form[name] = data if part.get_filename() else data.decode()
        else:
            form = dict(parse_qsl(body.decode()))
        return {k: json.loads(v) if k in _JSON_FIELDS else v for k, v in form.items()}

    def _reply(self, status, body):
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
