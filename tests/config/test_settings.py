import pytest

from config.settings import SettingsError, load, parse

LEAST = """
[database]
payments = "postgresql://localhost/hisaab"
[fees]
platform_bps = 200
gst_bps = 1800
tcs_bps = 50
tds_bps = 10
"""
GATEWAY = '[gateways.main]\nkind = "bridge"\napi_key = "k"\n'


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (LEAST + "platform_bp = 1", "platform_bp"),
        (LEAST + "[htpp]", "htpp"),
        (LEAST.partition("[fees]")[0], "fees"),
        (LEAST.replace("200", "2.5"), "fees.platform_bps"),
        (LEAST.replace("200", "9000"), "platform_bps"),
        (LEAST.replace("postgresql:", "mysql:"), "payments"),
        (LEAST + '[http]\nlisten = "8080"', "listen"),
        (LEAST + "[checker]\ndelays = []", "checker.delays"),
        (LEAST + "[checker]\ndelays = [5, 0]", "checker.delays"),
        (LEAST + "[checker]\nalert_after = nan", "checker.alert_after"),
        (LEAST + GATEWAY + "timeout = -1", "gateways.main: .*timeout"),
        (LEAST + GATEWAY + 'currencies = ["RUP"]', "RUP"),
        (LEAST + GATEWAY + 'api_secret = "env:HISAAB_NOT_SET"', "gateways.main.api_secret.*HISAAB_NOT_SET"),
        (LEAST + GATEWAY.replace("main", "wallet"), "gateways.wallet"),
        ('time_zone = "India"' + LEAST, "time_zone"),
        (LEAST + "[fees]", "line 9"),
    ],
)
def test_an_unknown_or_impossible_setting_is_refused_by_name(text, named):
    with pytest.raises(SettingsError, match=named):
        parse(text)


def test_a_secret_may_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("HOOK_SECRET", "s3cret")
    settings = parse(LEAST + GATEWAY + 'webhook_secrets = ["env:HOOK_SECRET", "plain"]')
    assert settings.gateways["main"].webhook_secrets == ("s3cret", "plain")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (path := tmp_path / "hisaab.toml").write_bytes(LEAST.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load(path) == parse(LEAST)
