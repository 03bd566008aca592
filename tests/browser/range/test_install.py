"""From the range to Foundry, with no terminal."""

import zipfile

from playwright.sync_api import expect

from bridge.journal import access, database


def test_the_page_offers_both_zips_their_manifests_and_a_code_that_works(visit, bridge):
    page = visit().page
    page.click("[name=install]")
    for kind, name in (("module", "sidearm.zip"), ("system", "sidearm-basic.zip")):
        expect(page.locator(f"input[value='{bridge.address}/{kind}.json']")).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        with zipfile.ZipFile(download.value.path()) as archive:
            assert f"{kind}.json" in archive.namelist()
    page.click("[name=code]")
    with database.visit(bridge.data_dir) as journal:
        assert access.code_works(journal, page.inner_text("#install .code"))
